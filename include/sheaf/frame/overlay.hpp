#pragma once

#include <sheaf/resource/color_map.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/text.hpp>

#include <span>
#include <variant>

// Places are in pixels from the top left corner of the picture, so that (0.5, 0.5) is the centre of its first pixel.
// `RenderSettings::pixelRatio` multiplies them, and all sizes. Colours are linear, with straight alpha.
namespace sheaf {

/// A rectangle in an overlay or an image.
struct PixelArea {
    glm::vec2 corner{0}; ///< Its top left.
    glm::vec2 size{0};   ///< Its width and height.
};

/// How a rectangle or a circle looks.
struct ShapeStyle {
    glm::vec4 color{1};                ///< Of all of it, or at the start of the gradient.
    std::optional<glm::vec4> endColor; ///< Makes a gradient.
    float gradientDegrees = 90;        ///< The way that it runs: 0 is to the right, and 90 down.
    float cornerRadius = 0;            ///< It is held to half of the shorter side.
    float strokeWidth = 0;             ///< Draws only a border this wide, inside the edge. 0 fills the shape.
    float rotationDegrees = 0;         ///< Clockwise about its centre.
};

/// How an image is shown.
struct SpriteStyle {
    glm::vec4 tint{1};               ///< Multiplies its colour and alpha.
    std::optional<PixelArea> source; ///< The part that is shown, in the image's own pixels. Unset is all.
    float cornerRadius = 0;          ///< It is held to half of the shorter side, which makes a square round.
    float rotationDegrees = 0;       ///< Clockwise about its centre.
    bool isMirrored = false;         ///< Swaps left and right.
    bool isSmooth = true;            ///< Off, enlarged pixels are squares.
};

/// How a line looks. Its ends and joints are round.
struct LineStyle {
    glm::vec4 color{1}; ///< Of all of it.
    float width = 1;    ///< One that is thinner than a pixel is fainter.
};

/// How the legend of a colour map looks.
struct LegendStyle {
    std::string_view title; ///< Above the bar. It may be empty.
    /// Of the title and the numbers. Its anchor does not count.
    TextStyle text{.size = 13, .halo = {.color = {0, 0, 0, 0.6f}}};
};

/// What is drawn on top of a finished picture, in the order of the calls: `settings.overlay = overlay`.
///
/// Clear and fill it for each frame, which allocates nothing once it has held as much, or leave it as it is. A call
/// with a number that is not finite, or a negative size, throws and adds nothing.
class SHEAF_API Overlay {
public:
    /// Takes everything out, and keeps the memory.
    void clear();

    /// Adds UTF-8 text with its anchor at `place`.
    void text(std::string_view text, const glm::vec2& place, const TextStyle& style = {});
    /// Adds an image that is stretched over `area`. One from `renderToTexture` shows what was drawn into it.
    void sprite(std::shared_ptr<const Image> image, const PixelArea& area, const SpriteStyle& style = {});
    /// Adds a rectangle.
    void rectangle(const PixelArea& area, const ShapeStyle& style = {});
    /// Adds a square with corners as round as they can be.
    void circle(const glm::vec2& center, float radius, ShapeStyle style = {});
    /// Adds a straight line.
    void line(const glm::vec2& from, const glm::vec2& to, const LineStyle& style = {});
    /// Adds a line through `points`, which is a loop if the last is the first. One point makes a dot.
    void polyline(std::span<const glm::vec2> points, const LineStyle& style = {});
    /// Adds the colours of a map, from `low` at the bottom of `bar` to `high` at its top, with numbers on its right.
    /// Unlike the other calls, it allocates.
    void legend(const ColorMap& map, const PixelArea& bar, const LegendStyle& style = {});

    /// What `text` adds.
    struct Text {
        glm::vec2 place;   ///< Of its anchor.
        TextStyle style;   ///< As given.
        TextBox box;       ///< From `layOutText`.
        std::size_t first; ///< In `glyphs`.
        std::size_t count; ///< Of its glyphs.
    };
    /// What `sprite` adds.
    struct Sprite {
        std::shared_ptr<const Image> image; ///< Never null.
        PixelArea area;                     ///< As given.
        SpriteStyle style;                  ///< As given.
    };
    /// What `rectangle` and `circle` add.
    struct Shape {
        PixelArea area;   ///< As given.
        ShapeStyle style; ///< As given.
    };
    /// What `line` and `polyline` add.
    struct Line {
        LineStyle style;   ///< As given.
        std::size_t first; ///< In `points`.
        std::size_t count; ///< Of its points, of which no neighbours are equal.
    };
    /// Any of those.
    using Item = std::variant<Text, Sprite, Shape, Line>;

    /// From the bottom to the top.
    [[nodiscard]] std::span<const Item> items() const { return items_; }
    /// Those of all texts.
    [[nodiscard]] std::span<const PlacedGlyph> glyphs() const { return glyphs_; }
    /// Those of all lines.
    [[nodiscard]] std::span<const glm::vec2> points() const { return points_; }

private:
    std::vector<Item> items_;
    std::vector<PlacedGlyph> glyphs_;
    std::vector<glm::vec2> points_;
};

} // namespace sheaf
