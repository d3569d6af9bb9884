#include <sheaf/resource/color_map.hpp>

#include <sheaf/core/color.hpp>
#include <sheaf/core/error.hpp>

#include "resource/oklab.hpp"

#include <numbers>

namespace sheaf {
namespace {

/// Enough that blending between them follows a curve.
constexpr int paletteStops = 33;

/// A linear colour from Oklab's lightness, chroma and hue, with no more of that chroma than a screen can show.
glm::vec3 shownColorOf(float lightness, float chroma, float hueDegrees) {
    const glm::vec2 hue(std::cos(glm::radians(hueDegrees)), std::sin(glm::radians(hueDegrees)));
    const auto colorWith = [&](float tried) { return fromOklab({lightness, hue * tried}); };
    float shown = 0;
    for (int halving = 1; halving <= 12; ++halving) {
        const float more = shown + std::ldexp(chroma, -halving);
        if (glm::clamp(colorWith(more), 0.f, 1.f) == colorWith(more)) shown = more;
    }
    return glm::clamp(colorWith(shown), 0.f, 1.f);
}

template <class ColorAt>
std::vector<glm::vec3> stopsAlong(const ColorAt& colorAt) {
    std::vector<glm::vec3> colors(paletteStops);
    for (int i = 0; i < paletteStops; ++i) colors[i] = colorAt(static_cast<float>(i) / (paletteStops - 1));
    return colors;
}

// In the next two, lightness and hue both go at a steady pace. Their chroma stays near what a screen can show.

glm::vec3 oceanAt(float place) {
    const float chroma = 0.105f + 0.22f * (place - 0.4f) * (place - 0.4f);
    return shownColorOf(std::lerp(0.28f, 0.92f, place), chroma, std::lerp(300.f, 100.f, place));
}

glm::vec3 emberAt(float place) {
    const float chroma = 0.06f + 0.13f * std::sin(std::numbers::pi_v<float> * place);
    return shownColorOf(std::lerp(0.16f, 0.96f, place), chroma, std::lerp(275.f, 465.f, place));
}

/// Both sides are equally light and equally strong, so that neither stands out.
glm::vec3 divergingAt(float place) {
    const float outwards = std::abs(2 * place - 1);
    const float chroma = 0.17f * std::sin(std::numbers::pi_v<float> / 2 * outwards);
    return shownColorOf(std::lerp(0.95f, 0.46f, outwards), chroma, place < 0.5f ? 262.f : 27.f);
}

/// Along the edges of the sRGB cube, as such plots always have it.
glm::vec3 rainbowAt(float place) {
    const float along = 4 * place;
    return srgbToLinear(glm::clamp(glm::vec3(along - 2, std::min(along, 4 - along), 2 - along), 0.f, 1.f));
}

} // namespace

std::vector<glm::vec3> colorsOf(Palette palette) {
    switch (palette) {
    case Palette::Ocean: return stopsAlong(oceanAt);
    case Palette::Ember: return stopsAlong(emberAt);
    case Palette::Diverging: return stopsAlong(divergingAt);
    case Palette::Rainbow: return stopsAlong(rainbowAt);
    case Palette::Grey: return {glm::vec3(0), glm::vec3(1)};
    }
    throw Error(ErrorCode::InvalidArgument, "the palette is not one of its enumerators");
}

} // namespace sheaf
