#include <sheaf/resource/font.hpp>

#include "core/bezier.hpp"
#include "core/text.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// Numbers the glyphs of its fonts in turn: glyph `g` of font `f` is `g * fonts + f`.
class FontChain final : public Font {
public:
    explicit FontChain(std::vector<std::shared_ptr<const Font>> fonts)
        : fonts_(std::move(fonts)), count_(static_cast<GlyphId>(fonts_.size())) {}

    [[nodiscard]] FontMetrics metrics() const override { return fonts_.front()->metrics(); }

    [[nodiscard]] GlyphId glyphFor(char32_t character) const override {
        for (GlyphId font = 0; font < count_; ++font) {
            const GlyphId glyph = fonts_[font]->glyphFor(character);
            if (glyph >= UINT32_MAX / count_)
                fail(ErrorCode::LimitExceeded, "the fonts have too many glyphs to be joined; join fewer");
            if (glyph != 0) return glyph * count_ + font;
        }
        return 0;
    }

    [[nodiscard]] float advance(GlyphId glyph) const override { return fontOf(glyph).advance(glyph / count_); }

    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return &fontOf(left) == &fontOf(right) ? fontOf(left).kerning(left / count_, right / count_) : 0;
    }

    [[nodiscard]] GlyphShape shape(GlyphId glyph) const override { return fontOf(glyph).shape(glyph / count_); }

private:
    [[nodiscard]] const Font& fontOf(GlyphId glyph) const { return *fonts_[glyph % count_]; }

    std::vector<std::shared_ptr<const Font>> fonts_;
    GlyphId count_;
};

} // namespace

void GlyphShape::addLine(const glm::vec2& from, const glm::vec2& to) {
    curves.push_back({from, (from + to) / 2.f, to});
}

void GlyphShape::addCubic(const glm::vec2& from, const glm::vec2& first, const glm::vec2& second, const glm::vec2& to) {
    // The nearest quadratic is off by a share of the cubic term, which falls with the cube of the number of pieces.
    constexpr float tolerance = 4e-4f, mostPieces = 16;
    const glm::vec2 cubicTerm = to - from + 3.f * (first - second);
    const float error = glm::length(cubicTerm) * std::sqrt(3.f) / 36;
    const float pieces = std::fmin(std::floor(std::cbrt(error / tolerance)) + 1, mostPieces);

    const auto pointAt = [&](float t) {
        return glm::vec2(bezier(from.x, first.x, second.x, to.x, t), bezier(from.y, first.y, second.y, to.y, t));
    };
    glm::vec2 start = from;
    for (int piece = 1; piece <= static_cast<int>(pieces); ++piece) {
        const float t = static_cast<float>(piece) / pieces;
        const glm::vec2 end = pointAt(t), middle = pointAt(t - 0.5f / pieces);
        curves.push_back({start, 2.f * middle - (start + end) / 2.f, end});
        start = end;
    }
}

std::shared_ptr<const Font> Font::firstOf(std::vector<std::shared_ptr<const Font>> fonts) {
    if (fonts.empty() || std::ranges::count(fonts, nullptr) > 0)
        fail(ErrorCode::InvalidArgument, "Font::firstOf needs one font or more, and none can be null");
    return std::make_shared<FontChain>(std::move(fonts));
}

} // namespace sheaf
