#include <sheaf/resource/decal.hpp>

#include "resource/effect_checks.hpp"

namespace sheaf {

Decal::Decal(const DecalStyle& style) {
    setStyle(style);
}

void Decal::setStyle(const DecalStyle& style) {
    using effect_checks::requireWithin;
    requireWithin("a decal's size", style.size, 1e-9);
    requireWithin("a decal's color", style.color, 0);
    requireWithin("a decal's roughness", style.roughness.value_or(0), 0, 1);
    requireWithin("a decal's metallic", style.metallic, 0, 1);
    requireWithin("a decal's glow", style.glow, 0);
    requireWithin("a decal's limitDegrees", style.limitDegrees, 0, 180);
    requireWithin("a decal's fadeDegrees", style.fadeDegrees, 0, style.limitDegrees);
    if (const std::uint32_t higher = style.receivers >> 2; higher != 0 && higher != ~0U >> 2)
        fail(ErrorCode::InvalidArgument, "a decal's receivers tell only layers 1 and 2 apart, so the higher bits must ",
             "be all set or all clear; put what it must miss on layer 2, and use ~2U");
    style_ = style;
    markChanged();
}

Bounds Decal::bounds() const {
    const glm::dvec3 half = glm::dvec3(style_.size) / 2.0;
    return {-half, half};
}

} // namespace sheaf
