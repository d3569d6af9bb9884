#include "batch/rays/tile_plan.hpp"

#include "core/glsl_scanner.hpp"

namespace sheaf::rays {
namespace {

/// The words of a piece of GLSL.
class Words {
public:
    explicit Words(const std::shared_ptr<const Shader>& code) {
        if (code) words_ = glsl::wordsOf(code->text());
    }

    [[nodiscard]] bool hasAny(std::initializer_list<std::string_view> wanted) const {
        return std::ranges::find_first_of(words_, wanted) != words_.end();
    }

private:
    std::vector<std::string_view> words_;
};

/// Whether a map of a built-in effect changes anything that a `Texel` holds.
bool showsToRays(std::string_view name) {
    constexpr std::array unseen{"normal",    "bump",  "height",     "occlusion",
                                "clearcoat", "sheen", "anisotropy", "iridescence"};
    return std::ranges::none_of(unseen, [&](std::string_view start) { return name.starts_with(start); });
}

bool isSingular(const glm::mat3x2& transform) {
    return !(std::abs(glm::determinant(mat2(transform))) > 1e-20f);
}

/// After how much of its own coordinates a map comes back the same, or 0 for never.
vec2 periodOf(const Sampler& sampler) {
    const auto period = [](Wrap wrap) { return wrap == Wrap::Repeat ? 1.f : wrap == Wrap::Mirror ? 2.f : 0.f; };
    return {period(sampler.wrapU), period(sampler.wrapV)};
}

glm::mat3x2 scaled(const glm::mat3x2& transform, const vec2& low, const vec2& size) {
    return {transform[0] / size, transform[1] / size, (transform[2] - low) / size};
}

/// What one step across the tile, and one step up it, are in a map's own coordinates.
mat2 stepsIn(const Texture& map, const glm::mat3x2& toTile) {
    return mat2(map.transform) * glm::inverse(mat2(toTile));
}

bool repeatsWith(const Texture& map, const glm::mat3x2& toTile) {
    const vec2 period = periodOf(map.sampler);
    if (period.x == 0 || period.y == 0) return false;
    const mat2 steps = stepsIn(map, toTile);
    const vec4 periods(steps[0] / period, steps[1] / period);
    return all(lessThan(abs(periods - glm::round(periods)), vec4(1e-4f)));
}

/// The rectangle that a part's UVs cover after `transform`: its lowest corner, then its highest.
vec4 uvBoundsOf(const MeshPart& part, int uvSet, const glm::mat3x2& transform) {
    const std::vector<vec2>& uvs = part.mesh->data().uvs[uvSet];
    if (uvs.empty()) return {transform[2], transform[2]};
    Box box;
    for (const std::uint32_t index : part.indices()) box.include(vec3(transform * vec3(uvs[index], 1), 0));
    return clamp(vec4(box.low[0], box.low[1], box.high[0], box.high[1]), -1e9f, 1e9f);
}

/// The tile covers the part's UVs, as the first map reads them.
glm::mat3x2 tileOverBounds(const MeshPart& part, int uvSet, const Texture* only, const glm::mat3x2& space) {
    const vec4 bounds = uvBoundsOf(part, uvSet, space);
    vec2 low(bounds), high(bounds.z, bounds.w);
    // Beyond its edge, a clamped map has nothing new.
    for (int axis = 0; only && axis < 2; ++axis) {
        if (periodOf(only->sampler)[axis] != 0) continue;
        low[axis] = clamp(low[axis], 0.f, 1.f);
        high[axis] = clamp(high[axis], 0.f, 1.f);
    }
    // Parts that lie in the unit square share one tile.
    if (min(low.x, low.y) >= -1e-3f && max(high.x, high.y) <= 1.001f) return space;
    return scaled(space, low, max(high - low, 1e-3f));
}

vec2 usefulSizeOf(const Texture& map, const glm::mat3x2& toTile) {
    // Sharp edges between texels need all that they can get.
    if (map.sampler.magnify == Filter::Nearest) return TilePlan().usefulSize;
    const vec2 size(map.image->format().width, map.image->format().height);
    const mat2 steps = stepsIn(map, toTile);
    return {length(steps[0] * size), length(steps[1] * size)};
}

} // namespace

EffectDependence::EffectDependence(const Effect& effect) : isBuiltIn(Effect::builtin(effect.name()).get() == &effect) {
    if (isBuiltIn) return;
    const Words moves(effect.description().displacement), paints(effect.description().surface);
    displacement = {.onPlacement = moves.hasAny({"instanceOrigin", "instanceBasis"}),
                    .onParameters = moves.hasAny({"instanceParameters"}),
                    .onTime = moves.hasAny({"time"})};
    const bool readsPlace = paints.hasAny({"position", "normal", "geometryNormal", "vPosition", "vNormal", "vColor"});
    needsTriangles = readsPlace || moves.hasAny({"uv", "color"});
    readsUvs = paints.hasAny({"uv", "mapUv0", "mapUv1", "vUv0", "vUv1"}) || !effect.description().maps.empty();

    if (needsTriangles) surface = displacement;
    surface.onPlacement |= readsPlace;
    surface.onParameters |= paints.hasAny({"instanceParameters", "vParameters"});
    surface.onTime |= paints.hasAny({"time"});
}

TilePlan::TilePlan(const MeshPart& part, const GpuMaterial& gpuMaterial, const EffectDependence& effect) {
    if (gpuMaterial.traits().isPlain) return;
    const Material& material = *gpuMaterial.material();
    std::vector<const Texture*> maps;
    for (const GpuMaterial::Binding& binding : gpuMaterial.bindings())
        if (!effect.isBuiltIn || showsToRays(material.effect()->description().maps[binding.slot].name))
            maps.push_back(&material.textures()[binding.slot]);

    const bool hasSecondUvs = !part.mesh->data().uvs[1].empty();
    const auto setOf = [&](const Texture* map) { return hasSecondUvs ? map->uvSet : 0; };
    uvSet = effect.isBuiltIn && !maps.empty() ? setOf(maps[0]) : 0;
    const bool mixesSets = std::ranges::any_of(maps, [&](const Texture* map) { return setOf(map) != uvSet; });
    if (effect.needsTriangles || mixesSets) {
        kind = Kind::Cells;
        return;
    }
    if (maps.empty() && !effect.readsUvs) return;

    kind = Kind::Uvs;
    if (!effect.isBuiltIn) {
        toTile = tileOverBounds(part, uvSet, nullptr, toTile);
        return;
    }
    for (const Texture* leader : maps) {
        if (repeats || isSingular(leader->transform)) continue;
        toTile = scaled(leader->transform, vec2(0), max(periodOf(leader->sampler), 1.f));
        repeats = std::ranges::all_of(maps, [&](const Texture* map) { return repeatsWith(*map, toTile); });
    }
    if (!repeats) {
        const bool followsFirst = !isSingular(maps[0]->transform);
        const bool areAlike = std::ranges::all_of(maps, [&](const Texture* map) {
            return map->transform == maps[0]->transform && map->sampler == maps[0]->sampler;
        });
        toTile = tileOverBounds(part, uvSet, followsFirst && areAlike ? maps[0] : nullptr,
                                followsFirst ? maps[0]->transform : glm::mat3x2(1));
    }
    usefulSize = vec2(1);
    for (const Texture* map : maps) usefulSize = max(usefulSize, usefulSizeOf(*map, toTile));
}

} // namespace sheaf::rays
