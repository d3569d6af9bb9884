#pragma once

#include <sheaf/core/math.hpp>

#include <cstdint>

namespace sheaf {

/// From a quad's own coordinates to pixels of the frame, counted from its bottom left. For what is in the world, Z is
/// the depth in metres, and in perspective X and Y are multiplied by it.
struct QuadPlane {
    glm::vec3 origin{0}, across{1, 0, 0}, up{0, 1, 0};

    [[nodiscard]] glm::vec3 at(const glm::vec2& place) const { return origin + across * place.x + up * place.y; }
};

/// What can hide a quad.
struct QuadHiding {
    static constexpr float never = 0;
    /// It is in the world, and each of its pixels is tested.
    static constexpr float byPixel = 1;
    /// All of it goes if the depths around `texel` are greater than `storedDepth`: those of the scene, or of the
    /// probes.
    static constexpr float byPoint = 2, byProbe = 3;

    float mode = never;
    glm::vec2 texel{0};
    float storedDepth = 0;
};

/// One instance for sheaf/overlay/quad.vert. Every kind is one of these, so that any mix of them is one draw.
///
/// | Kind   | `first`                                            | `second`                                       |
/// | ------ | -------------------------------------------------- | ---------------------------------------------- |
/// | Shape  | Corner radius, stroke, the gradient's rise in X, Y | The colour at the gradient's end               |
/// | Glyph  | As `glyphCoverage` takes it                        |                                                |
/// | Line   | Its ends, in pixels                                | The points before and after, or the ends again |
/// | Sprite | The texture's coordinates at the box's corners     | Corner radius, layer                           |
struct ScreenQuad {
    enum class Kind : std::uint16_t { Shape, Glyph, Line, Sprite };
    /// A sprite's flags.
    static constexpr std::uint16_t isSmooth = 1, isPremultiplied = 2, isOpaque = 4, isGrey = 8;

    /// The bottom left and top right corners, in its own coordinates.
    glm::vec4 box{0};
    QuadPlane plane;
    Kind kind = Kind::Shape;
    std::uint16_t flags = 0;
    /// Premultiplied.
    glm::vec4 color{0};
    glm::vec4 first{0}, second{0};
    QuadHiding hiding;
};

} // namespace sheaf
