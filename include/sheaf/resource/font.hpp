#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/resource/resource.hpp>

#include <cstdint>
#include <memory>
#include <vector>

// Lengths here are in ems, which a text's size multiplies. Y is up, from the baseline.
namespace sheaf {

/// One of a font's glyphs. 0 is the box that stands for a missing character.
using GlyphId = std::uint32_t;

/// What a glyph looks like: closed outlines that are filled where they wind around, or the path of a round pen.
struct SHEAF_API GlyphShape {
    /// A quadratic Bézier curve.
    struct Curve {
        glm::vec2 from{0};    ///< Its start.
        glm::vec2 control{0}; ///< Where the tangents at its ends meet.
        glm::vec2 to{0};      ///< Its end.
    };
    static constexpr std::size_t mostCurves = 4096; ///< A glyph with more is refused.

    std::vector<Curve> curves; ///< Neighbours should follow each other, which draws faster.
    float penRadius = 0;       ///< 0 fills the curves.

    /// Adds a straight curve.
    void addLine(const glm::vec2& from, const glm::vec2& to);
    /// Adds curves that follow a cubic one to within 1/2,500 of an em.
    void addCubic(const glm::vec2& from, const glm::vec2& first, const glm::vec2& second, const glm::vec2& to);
};

/// What holds for all of a font's glyphs.
struct FontMetrics {
    float lineHeight = 1.2f;    ///< From one baseline to the next.
    float capitalHeight = 0.7f; ///< Of an H.
};

/// The shapes of characters, and the room that they take. A font never changes. `ResourceManager::load<Font>` reads
/// TrueType and OpenType files; derive from this for glyphs of your own, such as icons.
class SHEAF_API Font : public IResource {
public:
    /// Sheaf's own: a rounded sans with Latin-1 and most of Latin Extended-A, digits of one width, and technical signs.
    [[nodiscard]] static const std::shared_ptr<const Font>& builtin();
    /// A font that takes each character from the first of `fonts` that has it, and its metrics from the very first.
    [[nodiscard]] static std::shared_ptr<const Font> firstOf(std::vector<std::shared_ptr<const Font>> fonts);

    /// Its sizes.
    [[nodiscard]] virtual FontMetrics metrics() const = 0;
    /// 0 if it has none. The calls below take only what this returns.
    [[nodiscard]] virtual GlyphId glyphFor(char32_t character) const = 0;
    /// From the glyph's origin to that of the next.
    [[nodiscard]] virtual float advance(GlyphId glyph) const = 0;
    /// What is added to the advance between these two.
    [[nodiscard]] virtual float kerning(GlyphId /*left*/, GlyphId /*right*/) const { return 0; }
    /// It may be worked out anew for each call.
    [[nodiscard]] virtual GlyphShape shape(GlyphId glyph) const = 0;
};

} // namespace sheaf
