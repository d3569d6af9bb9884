#pragma once

#include <sheaf/resource/font.hpp>

#include <array>

namespace sheaf::test {

/// Its lines, capitals and advances are one em, and "AV" is a quarter closer. Every ASCII character but the space has
/// the same shape, which at first fills that square.
struct BlockFont final : Font {
    BlockFont() {
        constexpr std::array<glm::vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        for (std::size_t i = 0; i < 4; ++i) block.addLine(corners[i], corners[(i + 1) % 4]);
    }

    [[nodiscard]] FontMetrics metrics() const override { return {1, 1}; }
    [[nodiscard]] GlyphId glyphFor(char32_t character) const override { return character < 128 ? character : 0; }
    [[nodiscard]] float advance(GlyphId /*glyph*/) const override { return 1; }
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return left == 'A' && right == 'V' ? -0.25f : 0;
    }
    [[nodiscard]] GlyphShape shape(GlyphId glyph) const override { return glyph == ' ' ? GlyphShape() : block; }

    GlyphShape block;
};

} // namespace sheaf::test
