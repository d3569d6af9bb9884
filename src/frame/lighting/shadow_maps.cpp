#include "frame/lighting/shadow_maps.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

constexpr int smallestSunTile = 128;

int localTileSize(const Light& light, int sunTile) {
    return looksAllAround(light) ? sunTile / 4 : sunTile / 2;
}

void describeCascade(const ShadowAtlas::View& view, const Frustum& camera, std::size_t index, LightUniforms& uniforms) {
    const Frustum& frustum = view.frustum;
    const double side = frustum.high.x - frustum.low.x;
    const glm::dvec3 scale(1 / side, 1 / side, 1 / *frustum.farPlane);
    const glm::dvec3 eye = (camera.position - frustum.position) * glm::dmat3(frustum.orientation);
    uniforms.cascadeScales[index] = {scale, side / view.tile.width};
    uniforms.cascadeOffsets[index] = {eye * scale + glm::dvec3(0.5, 0.5, 1), 0};
    uniforms.cascadeTiles[index] = {view.tile.x, view.tile.y, view.tile.width, 0};
    uniforms.cascadeGlass[index] = view.glassCorners();
}

/// Frames that are averaged each get their own grain. Any other picture must hold still.
float noiseOf(const FrameFacts& facts) {
    const AntiAliasing method = facts.choices.antiAliasing;
    const bool averages = method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated;
    return averages ? glm::fract(facts.jitter.x + facts.jitter.y / 32) : 0;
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
    // In the caller's order, so that lights keep their tiles from frame to frame.
    std::ranges::sort(chosen_);
}

int ShadowMaps::sunTileSize(const FrameFacts& context, std::size_t suns) const {
    // Counted in the tiles of a point light, of which a cascade holds sixteen.
    std::size_t area = 16 * cascadeCount * suns;
    for (const LocalLight* light : chosen_) area += looksAllAround(light->placed.light) ? 6 : 4;
    const auto wanted =
        std::bit_floor(static_cast<unsigned>(std::max(context.settings.shadows.resolution, smallestSunTile)));
    const std::size_t side = std::bit_floor(static_cast<unsigned>(context.renderer.capabilities().maxTextureSize));
    // Glass may add half to each view.
    const std::size_t onDevice = context.manager.hasParts(Queue::Transmissive) ? side * side * 2 / 3 : side * side;
    const std::size_t room = std::min(onDevice, std::max<std::size_t>(8, area / 256) * wanted * wanted);
    std::size_t size = wanted;
    while (size > smallestSunTile && area * size * size / 16 > room) size /= 2;
    return static_cast<int>(size);
}

void ShadowMaps::draw(PassContext& context, LightList& lights, LightUniforms& uniforms) {
    atlas_.clear();
    chooseLocals(context, lights.locals);
    const int size = sunTileSize(context, lights.shadowedSuns);
    std::array<std::size_t, maxShadowedSuns + 1> firstViews{};
    for (std::size_t sun = 0; sun < lights.shadowedSuns; ++sun) {
        const PlacedLight& placed = lights.suns[sun].placed;
        const glm::mat3 orientation = Transform::lookingAt(glm::dvec3(0), placed.direction).basis;
        uniforms.sunOrientations[sun] = orientation;
        const bool isSoft = context.choices.shadows == ShadowMethod::SoftMaps;
        addCascades(context, atlas_, orientation, isSoft ? sineOfRadius(placed.light) : 0, size);
        firstViews[sun + 1] = atlas_.size();
    }
    for (LocalLight* light : chosen_) {
        light->firstShadowView = atlas_.size();
        addLocalViews(context, atlas_, light->placed, light->reach, localTileSize(light->placed.light, size));
        light->shadowViewCount = atlas_.size() - light->firstShadowView;
    }
    atlas_.draw(context);

    // A cascade that was not needed holds no point.
    uniforms.cascadeOffsets.fill(glm::vec4(-1));
    uniforms.cascadeTiles.fill({0, 0, size, 0});
    uniforms.cascadeGlass.fill(glm::vec4(-1));
    for (std::size_t sun = 0; sun < lights.shadowedSuns; ++sun)
        for (std::size_t view = firstViews[sun]; view < firstViews[sun + 1]; ++view)
            describeCascade(atlas_.view(view), context.camera, sun * cascadeCount + view - firstViews[sun], uniforms);
    uniforms.shadowTexel = 1.f / glm::vec2(atlas_.texels());
    uniforms.widestPenumbra = widestPenumbra;
    uniforms.shadowNoise = noiseOf(context);
}

} // namespace sheaf
