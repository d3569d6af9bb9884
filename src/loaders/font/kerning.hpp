#pragma once

#include "loaders/font/font_bytes.hpp"

#include <sheaf/resource/font.hpp>

#include <optional>

namespace sheaf {

/// What a font adds to the advance between two glyphs, in its own units.
class FontKerning {
public:
    /// From the pair adjustments of the `kern` features in the table `GPOS`.
    [[nodiscard]] static FontKerning fromPositions(FontBytes table);
    /// From the older table `kern`.
    [[nodiscard]] static FontKerning fromPairs(FontBytes table);

    [[nodiscard]] bool empty() const { return lookups_.empty(); }
    [[nodiscard]] int between(GlyphId left, GlyphId right) const;

private:
    /// Gives the keys from `first` to `last` a number.
    struct Run {
        std::uint32_t first, last;
        int value;
    };
    /// They are sorted.
    using Runs = std::vector<Run>;

    /// It has either single pairs, or an amount for each pair of classes.
    struct Rule {
        Runs pairs;
        Runs covered, leftClasses, rightClasses;
        std::size_t rightClassCount = 0;
        std::vector<std::int16_t> amounts;

        [[nodiscard]] std::optional<int> find(GlyphId left, GlyphId right) const;
    };
    class PositionsReader;

    [[nodiscard]] static std::optional<int> valueIn(const Runs& runs, std::uint32_t key);

    /// In each, the first rule that knows a pair decides.
    std::vector<std::vector<Rule>> lookups_;
};

} // namespace sheaf
