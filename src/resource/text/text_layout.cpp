#include "resource/text/text_layout.hpp"

#include "resource/text/style_checks.hpp"

#include <utf8proc.h>

#include <array>
#include <span>

namespace sheaf {
namespace {

/// Takes the first character off `text`, or one byte as U+FFFD if that starts none.
char32_t takeCharacter(std::string_view& text) {
    utf8proc_int32_t character = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &character);
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
    return length > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

/// A carriage return, and marks such as the joiners, the soft hyphen and the byte-order mark.
bool takesNoRoom(char32_t character) {
    if (character < 0x80) return character == '\r';
    return utf8proc_get_property(static_cast<utf8proc_int32_t>(character))->ignorable;
}

/// Returns the line's width. Its glyphs start at the origin, and go into `glyphs` unless that is null.
float setLine(std::string_view line, const Font& font, float boldness, std::vector<PlacedGlyph>* glyphs) {
    constexpr double tabWidth = 2;
    double x = 0;
    std::optional<GlyphId> previous;
    while (!line.empty()) {
        const char32_t character = takeCharacter(line);
        if (takesNoRoom(character)) continue;
        if (character == '\t') {
            x = (std::floor(x / tabWidth) + 1) * tabWidth;
            previous.reset();
            continue;
        }
        const GlyphId glyph = font.glyphFor(character);
        if (previous) x += font.kerning(*previous, glyph);
        if (glyphs) glyphs->push_back({glyph, {x + boldness / 2, 0}});
        x += font.advance(glyph) + boldness;
        previous = glyph;
    }
    return static_cast<float>(x);
}

TextBox setLines(std::string_view text, const TextStyle& style, std::vector<PlacedGlyph>* glyphs) {
    validateTextStyle(style);
    const Font& font = *style.chosenFont();
    const FontMetrics metrics = font.metrics();
    const float step = metrics.lineHeight * style.lineSpacing;
    const float height = metrics.lineHeight + step * static_cast<float>(std::ranges::count(text, '\n'));
    const float firstDrop = (metrics.lineHeight + metrics.capitalHeight) / 2;

    // The anchors come in rows of three.
    const int anchor = static_cast<int>(style.anchor.value_or(TextAnchor::TopLeft));
    const float shareOnLeft = std::array{0.f, 0.5f, 1.f}[anchor % 3];
    const float top = std::array{0.f, height / 2, height, firstDrop}[anchor / 3];

    float width = 0;
    for (std::size_t start = 0, line = 0; start <= text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::size_t firstGlyph = glyphs ? glyphs->size() : 0;
        const float lineWidth = setLine(text.substr(start, end - start), font, style.boldness, glyphs);
        const glm::vec2 lineOrigin(-shareOnLeft * lineWidth, top - firstDrop - step * static_cast<float>(line));
        if (glyphs)
            for (PlacedGlyph& glyph : std::span(*glyphs).subspan(firstGlyph)) glyph.origin += lineOrigin;
        width = std::max(width, lineWidth);
        start = end + 1;
    }
    return {{-shareOnLeft * width, top - height}, {(1 - shareOnLeft) * width, top}};
}

} // namespace

void validateTextStyle(const TextStyle& style) {
    requireRange("a text's size", style.size, 0);
    requireRange("a text's color", style.color, 0);
    requireRange("a text's boldness", style.boldness, 0, 1);
    requireRange("a text's lineSpacing", style.lineSpacing, 0);
    requireRange("a text's halo.color", style.halo.color, 0);
    requireRange("a text's halo.width", style.halo.width, 0, 1);
    requireRange("a text's plate.color", style.plate.color, 0);
    requireRange("a text's plate.padding", style.plate.padding, 0);
    requireRange("a text's plate.cornerRadius", style.plate.cornerRadius, 0);
    const TextAnchor anchor = style.anchor.value_or(TextAnchor::TopLeft);
    if (anchor < TextAnchor::TopLeft || anchor > TextAnchor::BaselineRight)
        fail(ErrorCode::InvalidArgument, "a text's anchor is not one of its enumerators");
}

TextBox layOutText(std::string_view text, const TextStyle& style, std::vector<PlacedGlyph>& glyphs) {
    return setLines(text, style, &glyphs);
}

glm::vec2 measureText(std::string_view text, const TextStyle& style) {
    const TextBox box = setLines(text, style, nullptr);
    return (box.high - box.low) * style.size;
}

} // namespace sheaf
