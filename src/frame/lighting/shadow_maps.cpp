#include "frame/lighting/shadow_maps.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

constexpr int smallestSunTile = 128;

int localTileSize(const Light& light, int sunTile) {
    return looksAllAround(light) ? sunTile / 4 : sunTile / 2;
}

} // namespace

void ShadowMaps::chooseLocals(const FrameFacts& context, std::span<LocalLight> locals) {
    chosen_.clear();
    for (LocalLight& light : locals)
        if (light.placed.light.castShadow) chosen_.push_back(&light);
    const auto kept = std::min<std::ptrdiff_t>(std::ssize(chosen_), context.settings.shadows.maxLocalLights);
    std::ranges::partial_sort(chosen_, chosen_.begin() + kept, {}, [&](const LocalLight* light) {
        const glm::dvec3 offset = light->placed.position - context.camera.position;
        return std::pair(glm::dot(offset, offset) / light->placed.light.intensity, light);
    });
    chosen_.resize(kept);
    // Larger tiles first, and otherwise in the caller's order, so that lights keep their tiles from frame to frame.
    std::ranges::sort(chosen_, {},
                      [](const LocalLight* light) { return std::pair(looksAllAround(light->placed.light), light); });
}

int ShadowMaps::sunTileSize(const FrameFacts& context, std::size_t suns) const {
    // Counted in the tiles of a point light, of which a cascade holds sixteen.
    std::size_t area = 16 * cascadeCount * suns;
    for (const LocalLight* light : chosen_) area += looksAllAround(light->placed.light) ? 6 : 4;
    const auto wanted =
        std::bit_floor(static_cast<unsigned>(std::max(context.settings.shadows.resolution, smallestSunTile)));
    const std::size_t side = std::bit_floor(static_cast<unsigned>(context.renderer.capabilities().maxTextureSize));
    const std::size_t room = std::min(side * side, std::max<std::size_t>(8, area / 256) * wanted * wanted);
    std::size_t size = wanted;
    while (size > smallestSunTile && area * size * size / 16 > room) size /= 2;
    return static_cast<int>(size);
}

void ShadowMaps::addSun(const FrameFacts& context, const PlacedLight& sun, std::size_t number, int size,
                        LightUniforms& uniforms) {
    const glm::mat3 orientation = Transform::lookingAt(glm::dvec3(0), sun.direction).basis;
    uniforms.sunOrientations[number] = orientation;
    const std::size_t firstView = atlas_.size();
    addCascades(context, atlas_, orientation, size);

    for (std::size_t cascade = 0; cascade < cascadeCount; ++cascade) {
        const std::size_t i = number * cascadeCount + cascade;
        // A cascade that was not needed holds no point.
        uniforms.cascadeOffsets[i] = glm::vec4(-1);
        uniforms.cascadeTiles[i] = {0, 0, size, 0};
        if (firstView + cascade >= atlas_.size()) continue;

        const auto& [frustum, tile, casters] = atlas_.view(firstView + cascade);
        const double side = frustum.high.x - frustum.low.x;
        const glm::dvec3 scale(1 / side, 1 / side, 1 / *frustum.farPlane);
        const glm::dvec3 camera = (context.camera.position - frustum.position) * glm::dmat3(orientation);
        uniforms.cascadeScales[i] = {scale, side / size};
        uniforms.cascadeOffsets[i] = {camera * scale + glm::dvec3(0.5, 0.5, 1), 0};
        uniforms.cascadeTiles[i] = {tile.x, tile.y, size, 0};
    }
}

SampledTexture ShadowMaps::draw(PassContext& context, std::span<const PlacedLight> suns, std::span<LocalLight> locals,
                                LightUniforms& uniforms) {
    atlas_.clear();
    chooseLocals(context, locals);
    const int size = sunTileSize(context, suns.size());
    for (std::size_t i = 0; i < suns.size(); ++i) addSun(context, suns[i], i, size, uniforms);
    for (LocalLight* light : chosen_) {
        light->firstShadowView = atlas_.size();
        addLocalViews(context, atlas_, light->placed, light->reach, localTileSize(light->placed.light, size));
        light->shadowViewCount = atlas_.size() - light->firstShadowView;
    }
    const PassTexture atlas = atlas_.draw(context);
    uniforms.shadowTexel = 1.f / glm::vec2(atlas.shape.size);
    return atlas;
}

} // namespace sheaf
