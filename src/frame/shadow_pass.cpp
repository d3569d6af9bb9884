#include "frame/shadow_pass.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

constexpr int smallestSunTile = 128;

int localTileSize(const Light& light, int sunTile) {
    return looksAllAround(light) ? sunTile / 4 : sunTile / 2;
}

} // namespace

void ShadowPass::chooseLocals(const FrameContext& context, std::span<LocalLight> locals) {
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

int ShadowPass::sunTileSize(const FrameContext& context, std::size_t suns) const {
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

void ShadowPass::addSun(const FrameContext& context, const PlacedLight& sun, int size) {
    const glm::mat3& orientation = orientations_.emplace_back(Transform::lookingAt(glm::dvec3(0), sun.direction).basis);
    const std::size_t first = atlas_.size();
    addCascades(context, atlas_, orientation, size);
    for (std::size_t i = first; i < atlas_.size(); ++i) {
        const auto& [frustum, tile, casters] = atlas_.view(i);
        const double side = frustum.high.x - frustum.low.x;
        const glm::dvec3 scale(1 / side, 1 / side, 1 / *frustum.farPlane);
        const glm::dvec3 camera = (context.camera.position - frustum.position) * glm::dmat3(orientation);
        scales_.emplace_back(scale, side / size);
        offsets_.emplace_back(camera * scale + glm::dvec3(0.5, 0.5, 1));
        tiles_.emplace_back(tile.x, tile.y, size);
    }
    // The cascades that were not needed hold no point.
    const std::size_t count = cascadeCount * orientations_.size();
    scales_.resize(count, glm::vec4(0));
    offsets_.resize(count, glm::vec3(-1));
    tiles_.resize(count, glm::vec3(0, 0, size));
}

void ShadowPass::draw(const FrameContext& context, std::span<const PlacedLight> suns, std::span<LocalLight> locals) {
    atlas_.clear();
    orientations_.clear();
    scales_.clear();
    offsets_.clear();
    tiles_.clear();

    chooseLocals(context, locals);
    const int size = sunTileSize(context, suns.size());
    for (const PlacedLight& sun : suns) addSun(context, sun, size);
    for (LocalLight* light : chosen_) {
        light->firstShadowView = atlas_.size();
        addLocalViews(context, atlas_, light->placed, light->reach, localTileSize(light->placed.light, size));
        light->shadowViewCount = atlas_.size() - light->firstShadowView;
    }
    atlas_.draw(context);

    IRenderer& renderer = context.renderer;
    renderer.setGlobal("sunOrientations", UniformValue::array<glm::mat3>(orientations_));
    renderer.setGlobal("cascadeScales", UniformValue::array<glm::vec4>(scales_));
    renderer.setGlobal("cascadeOffsets", UniformValue::array<glm::vec3>(offsets_));
    renderer.setGlobal("cascadeTiles", UniformValue::array<glm::vec3>(tiles_));
}

} // namespace sheaf
