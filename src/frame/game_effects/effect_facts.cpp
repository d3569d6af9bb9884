#include "frame/game_effects/effect_facts.hpp"

#include <sheaf/resource/particles.hpp>
#include <sheaf/resource/ribbon.hpp>

namespace sheaf {

bool mayBeSeen(const PlacedDrawable& placed, const Viewpoint& view) {
    const Bounds box = placed.drawable->bounds();
    if (box.empty() || !(placed.tint.a > 0)) return false;
    const glm::dvec3 center = placed.transform.apply(box.center()) - view.origin, half = box.size() / 2.0;
    return std::ranges::all_of(view.planes, [&](const glm::vec4& plane) {
        const glm::dvec3 normalInBox = glm::vec3(plane) * placed.transform.basis;
        return glm::dot(glm::dvec3(plane), center) + plane.w >= -glm::dot(glm::abs(normalInBox), half);
    });
}

bool hasAirborneEffects(const Frame& frame) {
    return std::ranges::any_of(frame.drawables, [&](const PlacedDrawable& placed) {
        if ((placed.layers & frame.view.layers) == 0) return false;
        const auto* ribbon = dynamic_cast<const Ribbon*>(placed.drawable.get());
        if (ribbon) return ribbon->style().kind == RibbonKind::Trail;
        return dynamic_cast<const ParticleSystem*>(placed.drawable.get()) != nullptr;
    });
}

} // namespace sheaf
