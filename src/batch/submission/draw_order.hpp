#pragma once

#include "batch/parts/batch_table.hpp"
#include "batch/visibility/visible_set.hpp"

namespace sheaf {

/// Visible instances in the order of drawing, cut into ranges and draw calls.
///
/// Solid instances are arranged by two counting sorts, with no comparisons:
///
///     queue | effect | technique | textures | mirrored | depth slice | index range | depth
///     '------------- one draw call -------------------'
///     '------------------------ one range of a multi-draw -------------------------'
///
/// Within a slice, index ranges are in the order of their nearest instances. Materials' draw orders then sort the
/// calls.
class DrawOrder {
public:
    /// How far ranges are split so that nearer instances come first. More slices hide more pixels, and cost more
    /// ranges.
    enum class Slicing { None, Coarse, Fine };

    /// Ranges that can go out in one call.
    struct Draw {
        Batch* batch;
        bool isMirrored;
        std::uint32_t firstRange, rangeCount;
    };

    void arrange(const VisibleSet& visible, BatchTable& batches, Slicing slicing);

    /// A range's `firstInstance` counts in these.
    [[nodiscard]] std::span<const VisibleItem> items() const { return items_; }
    [[nodiscard]] std::span<const Draw> draws() const { return draws_; }
    [[nodiscard]] std::span<const DrawRange> ranges() const { return ranges_; }
    [[nodiscard]] std::span<const DrawRange> rangesOf(const Draw& draw) const {
        return ranges().subspan(draw.firstRange, draw.rangeCount);
    }
    /// The group of each range.
    [[nodiscard]] std::span<const std::uint32_t> rangeGroups() const { return rangeGroups_; }

private:
    /// The instances of one side of a group in one depth slice, which become one range.
    struct Run {
        GroupSide side;
        std::uint32_t count;
        /// Where in `items_` its next instance goes.
        std::uint32_t next;
    };

    void arrangeCut(const VisibleSet& visible, const BatchTable& batches);
    void arrangeSolid(const VisibleSet& visible, BatchTable& batches, Slicing slicing);
    void arrangeSeeThrough(const VisibleSet& visible, const BatchTable& batches);
    [[nodiscard]] std::span<const VisibleItem> sortByDepth(const VisibleSet& visible);
    /// Fills `runs_` and `runOfItem_` from items that go from front to back.
    void findRuns(std::span<const VisibleItem> items, std::size_t slices, std::size_t groupCount);
    void addRange(const BatchTable& batches, GroupSide side, std::uint32_t firstInstance, std::uint32_t count);

    std::vector<VisibleItem> items_;
    std::vector<Draw> draws_;
    std::vector<DrawRange> ranges_;
    std::vector<std::uint32_t> rangeGroups_;

    // Scratch space.
    std::vector<VisibleSet::CutItem> sortedCut_;
    std::vector<VisibleItem> sortedItems_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> runOfItem_, latestRunOfSide_, runOrder_, bucketStarts_;
};

} // namespace sheaf
