#pragma once

#include <sheaf/resource/font.hpp>

#include <optional>
#include <string_view>

namespace sheaf {

/// The point of a text's box that is put at its place. Its lines are flush left, centred or flush right to match.
enum class TextAnchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    BaselineLeft, ///< The last three are on the baseline of the first line.
    Baseline,
    BaselineRight,
};

/// A rim around each glyph, which keeps text legible on any background.
struct TextHalo {
    glm::vec4 color{0};  ///< Linear, with straight alpha. An alpha of 0 is no halo.
    float width = 0.12f; ///< In ems, up to 1.
};

/// A rectangle behind the whole text.
struct TextPlate {
    glm::vec4 color{0};            ///< Linear, with straight alpha. An alpha of 0 is no plate.
    glm::vec2 padding{0.5f, 0.2f}; ///< Around the text's box, in ems.
    float cornerRadius = 0.3f;     ///< In ems.
};

/// How text looks.
struct TextStyle {
    float size = 16;    ///< Of an em: in pixels, or in metres for a label that is flat or facing.
    glm::vec4 color{1}; ///< Linear, with straight alpha. It is shown as it is, whatever the tone mapping.
    /// Unset is `TopLeft` in an overlay, and `Center` for a label.
    std::optional<TextAnchor> anchor;
    std::shared_ptr<const Font> font; ///< Null is the built-in one.
    /// Thickens every stroke by this many ems, up to 1, and spaces the glyphs to match. 0.05 is bold.
    float boldness = 0;
    float lineSpacing = 1; ///< Multiplies the font's line height.
    TextHalo halo;         ///< None by default.
    TextPlate plate;       ///< None by default.

    /// `font`, or the built-in one.
    [[nodiscard]] const std::shared_ptr<const Font>& chosenFont() const { return font ? font : Font::builtin(); }
};

/// A glyph of a text.
struct PlacedGlyph {
    GlyphId glyph = 0;   ///< In the text's font.
    glm::vec2 origin{0}; ///< On its baseline, in ems to the right of the anchor and above it.
};

/// What a text's lines take up, in ems to the right of the anchor and above it. Capitals are in the middle of a line.
struct TextBox {
    glm::vec2 low{0};  ///< The bottom left corner.
    glm::vec2 high{0}; ///< The top right corner.
};

/// Sets UTF-8 `text` from left to right with kerning, and appends its glyphs to `glyphs`. A line ends at "\n", a tab
/// goes on to the next multiple of 2 ems, and each byte that is not UTF-8 becomes U+FFFD. Throws if `style` is invalid.
SHEAF_API TextBox layOutText(std::string_view text, const TextStyle& style, std::vector<PlacedGlyph>& glyphs);

/// The width and height of a text's box, in the unit of `style.size`, without halo or plate.
[[nodiscard]] SHEAF_API glm::vec2 measureText(std::string_view text, const TextStyle& style = {});

} // namespace sheaf
