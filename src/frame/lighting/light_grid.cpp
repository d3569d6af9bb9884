#include "frame/lighting/light_grid.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

constexpr std::size_t entriesPerPoint = 3, entriesPerShape = 2, entriesPerShadowView = 7;

/// As `lampShapeAt` in sheaf/lighting/light_block.glsl reads it.
void writeShape(std::span<glm::vec4> entries, const PlacedLight& placed) {
    entries[0] = {0, 0, 0, placed.light.radius};
    entries[1] = glm::vec4(0);
    if (placed.light.type != LightType::Rectangle) return;
    // Without a length, a side would have no direction either.
    const glm::vec2 half = glm::max(placed.light.size / 2.f, 1e-9f);
    const glm::mat3 axes = Transform::lookingAt(glm::dvec3(0), placed.direction, placed.up).basis;
    entries[0] = {axes[0] * half.x, 0};
    entries[1] = {axes[1] * half.y, 1};
}

void writeShadowView(std::span<glm::vec4> entries, const ShadowAtlas::View& view, const glm::dvec3& camera) {
    Frustum relative = view.frustum;
    relative.position -= camera;
    glm::dmat4 toTile = relative.projection(true) * relative.viewMatrix();
    for (int column = 0; column < 4; ++column) {
        for (int axis = 0; axis < 2; ++axis) toTile[column][axis] = (toTile[column][axis] + toTile[column].w) / 2;
        entries[column] = toTile[column];
    }
    entries[4] = {view.tile.x, view.tile.y, view.tile.width, (relative.high.x - relative.low.x) / view.tile.width};
    const glm::dvec4 depth = relative.depthTerms();
    entries[5] = {view.tile.x, view.tile.y, depth.z / depth.y, depth.w / depth.y};
    entries[6] = view.glassCorners();
}

} // namespace

glm::vec4 coneTerms(const PlacedLight& placed) {
    if (placed.light.type != LightType::Spot) return {0, 0, 0, 1};
    const float outer = std::cos(glm::radians(placed.light.outerConeDegrees));
    const float scale = 1 / std::max(std::cos(glm::radians(placed.light.innerConeDegrees)) - outer, 1e-3f);
    return {-glm::normalize(placed.direction) * scale, -outer * scale};
}

SampledTexture LightGrid::build(const Frustum& camera, const LightList& list, const ShadowAtlas* atlas,
                                LightUniforms& uniforms) {
    const std::span<const LocalLight> lights = list.locals;
    cells_.clear();
    for (const LocalLight& light : lights)
        cells_.add(camera, light.placed.position, light.reach, glm::dvec3(light.reach));
    std::size_t next = cells_.arrange(camera);
    const std::size_t entriesPerLight = entriesPerPoint + (list.has.sized ? entriesPerShape : 0);

    lightEntries_.clear();
    for (const LocalLight& light : lights) {
        const auto entries = table_.edit(next, entriesPerLight + entriesPerShadowView * light.shadowViewCount);
        // 0 is no shadow, and a negative entry means six views.
        float shadow = light.shadowViewCount == 0 ? 0 : static_cast<float>(next + entriesPerLight);
        if (light.shadowViewCount > 1) shadow = -shadow;
        if (!atlas) shadow = static_cast<float>(light.number);
        entries[0] = {light.placed.position - camera.position, 1 / (light.range * light.range)};
        entries[1] = {light.placed.light.color * light.placed.light.intensity, shadow};
        entries[2] = coneTerms(light.placed);
        if (list.has.sized) writeShape(entries.subspan(entriesPerPoint), light.placed);
        for (std::size_t i = 0; i < light.shadowViewCount; ++i)
            writeShadowView(entries.subspan(entriesPerLight + entriesPerShadowView * i),
                            atlas->view(light.firstShadowView + i), camera.position);
        lightEntries_.push_back(static_cast<float>(next));
        next += entries.size();
    }
    cells_.write(table_, lightEntries_, next);

    uniforms.cellCounts = {cells_.counts(), 0};
    uniforms.cellDepthTerms = cells_.depthTerms();
    return table_.upload();
}

} // namespace sheaf
