#include "resource/text/builtin_glyphs.hpp"
#include "resource/text/pen_path.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace sheaf {
namespace builtin_font {
namespace {

/// The tables' unit, in ems.
constexpr float unit = 0.01f;
constexpr float capitalTop = 64 * unit, xTop = 46 * unit;

/// Adds the curves of `part`, scaled and then moved.
void addPart(GlyphShape& whole, const GlyphShape& part, const glm::vec2& shift, const glm::vec2& scale = glm::vec2(1)) {
    for (const auto& [from, control, to] : part.curves)
        whole.curves.push_back({from * scale + shift, control * scale + shift, to * scale + shift});
}

/// How far the centre of the pen goes.
struct Extent {
    explicit Extent(const GlyphShape& shape) {
        if (!shape.curves.empty()) low = high = shape.curves[0].from;
        for (const GlyphShape::Curve& curve : shape.curves) {
            low = glm::min(low, glm::min(curve.from, curve.to));
            high = glm::max(high, glm::max(curve.from, curve.to));
        }
    }

    glm::vec2 low{0}, high{0};
};

class PenFont final : public Font {
public:
    PenFont() {
        for (const Design& design : designs) addDesign(design);
        for (const Mark& mark : marks)
            if (mark.spacing != 0) addDesign({mark.spacing, 11, 11, mark.path});
        for (const Superior& superior : superiors) addSuperior(superior);
        // The accented letters of Latin-1, of Latin Extended-A and of Romanian.
        for (char32_t character = 0xC0; character <= 0x17F; ++character) addIfAccented(character);
        for (char32_t character = 0x218; character <= 0x21B; ++character) addIfAccented(character);
        for (const Alias& alias : aliases) ids_[alias.character] = ids_.at(alias.like);
        for (const Kerning& rule : kernings)
            for (const char left : rule.left)
                for (const char right : rule.right) kerning_[pairOf(left, right)] = rule.amount * unit;
    }

    [[nodiscard]] FontMetrics metrics() const override {
        return {.lineHeight = 1.25f, .capitalHeight = capitalTop + 2 * penRadius * unit};
    }

    [[nodiscard]] GlyphId glyphFor(char32_t character) const override {
        const auto found = ids_.find(character);
        return found == ids_.end() ? 0 : found->second;
    }

    [[nodiscard]] float advance(GlyphId glyph) const override { return glyphs_.at(glyph).advance; }

    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        const auto found = kerning_.find(pairOf(glyphs_.at(left).kernsLike, glyphs_.at(right).kernsLike));
        return found == kerning_.end() ? 0 : found->second;
    }

    [[nodiscard]] GlyphShape shape(GlyphId glyph) const override {
        // The edge of the pen stands on the baseline, not its centre.
        GlyphShape standing{.penRadius = glyphs_.at(glyph).path.penRadius};
        addPart(standing, glyphs_[glyph].path, {0, penRadius * unit});
        return standing;
    }

private:
    struct PenGlyph {
        GlyphShape path{.penRadius = penRadius * unit};
        float advance = 0;
        char32_t kernsLike = 0;
    };

    static std::uint64_t pairOf(char32_t left, char32_t right) { return std::uint64_t{left} << 32 | right; }

    [[nodiscard]] const PenGlyph& glyphOf(char32_t character) const { return glyphs_[ids_.at(character)]; }

    void add(char32_t character, PenGlyph glyph) {
        ids_[character] = static_cast<GlyphId>(glyphs_.size());
        glyphs_.push_back(std::move(glyph));
    }

    void addDesign(const Design& design) {
        const GlyphShape path = tracePenPath(design.path);
        const Extent extent(path);
        const float width = extent.high.x - extent.low.x;
        const bool isFigure = design.left == figure;
        PenGlyph glyph{.advance = isFigure ? figureWidth * unit : width + (design.left + design.right) * unit,
                       .kernsLike = design.character};
        const float left = isFigure ? (glyph.advance - width) / 2 : design.left * unit;
        addPart(glyph.path, path, {left - extent.low.x, 0});
        add(design.character, std::move(glyph));
    }

    void addSuperior(const Superior& superior) {
        constexpr glm::vec2 small(0.62f, 0.54f);
        PenGlyph glyph;
        glyph.path.penRadius *= 0.82f;
        const auto append = [&](char32_t character, const glm::vec2& scale, float rise, float overlap) {
            addPart(glyph.path, glyphOf(character).path, {glyph.advance - overlap, rise}, scale);
            glyph.advance += glyphOf(character).advance * scale.x - overlap;
        };
        append(superior.raised, small, 33 * unit, 0);
        if (superior.lowered != 0) {
            append('/', {1.3f, 0.85f}, 6 * unit, 18 * unit);
            append(superior.lowered, small, 0, 16 * unit);
        }
        add(superior.character, std::move(glyph));
    }

    void addIfAccented(char32_t character) {
        std::array<utf8proc_int32_t, 4> parts{};
        const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), parts.data(),
                                                   std::ssize(parts), UTF8PROC_DECOMPOSE, nullptr);
        if (count != 2) return;
        const auto* mark = std::ranges::find(marks, static_cast<char32_t>(parts[1]), &Mark::combining);
        const auto letter = static_cast<char32_t>(parts[0]);
        if (mark != std::end(marks)) add(character, withMark(letter, *mark));
    }

    [[nodiscard]] PenGlyph withMark(char32_t letter, const Mark& mark) const {
        // A mark takes the place of the dot.
        if (mark.isAbove && letter == 'i') letter = U'\u0131';
        if (mark.isAbove && letter == 'j') letter = U'\u0237';
        PenGlyph glyph = glyphOf(letter);
        const Extent extent(glyph.path);
        const bool isTall = extent.high.y > xTop + 5 * unit;
        const bool isCaron = mark.combining == 0x30C;
        if (isCaron && (letter == 'd' || letter == 'l' || letter == 't')) {
            // Czech and Slovak write it as an apostrophe beside these.
            addPart(glyph.path, tracePenPath("M2 71 0 59"), {extent.high.x + (letter == 'd' ? 14.f : 2.f) * unit, 0});
            if (letter == 'd') glyph.advance += 10 * unit;
        } else {
            const float rise = mark.isAbove && isTall ? extent.high.y - xTop - unit : 0;
            addPart(glyph.path, tracePenPath(mark.path), {(extent.low.x + extent.high.x) / 2, rise});
        }
        return glyph;
    }

    std::vector<PenGlyph> glyphs_;
    std::unordered_map<char32_t, GlyphId> ids_;
    std::unordered_map<std::uint64_t, float> kerning_;
};

} // namespace
} // namespace builtin_font

const std::shared_ptr<const Font>& Font::builtin() {
    static const std::shared_ptr<const Font> font = std::make_shared<builtin_font::PenFont>();
    return font;
}

} // namespace sheaf
