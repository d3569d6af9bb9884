#pragma once

#include "batch/rays/records.hpp"
#include "batch/storage/range_allocator.hpp"
#include "batch/storage/worklist.hpp"
#include "core/large_array.hpp"

#include <sheaf/gpu/renderer.hpp>

#include <climits>

namespace sheaf::rays {

/// All that rays read, as shaders/rays/layout.glsl lays it out. Native rays read it here, and shaders from a copy in an
/// array texture, whose layers hold far more than the largest flat texture of a weak device.
class RayTable {
public:
    /// Entries that are given back when this is destroyed.
    struct Block {
        [[nodiscard]] int first() const { return static_cast<int>(range.first() * nodeEntries); }
        [[nodiscard]] std::size_t size() const { return std::size_t{range.count()} * nodeEntries; }

        /// In the size of a node, so that each node fills whole cache lines.
        RangeAllocator::Range range;
    };

    explicit RayTable(IRenderer& renderer);

    /// Makes `block` hold at least `count` entries, with any contents. Pointers into the table go stale.
    void fit(Block& block, std::size_t count);
    /// Entries to write.
    [[nodiscard]] Entry* edit(int first, std::size_t count);
    [[nodiscard]] Entry* edit(const Block& block) { return edit(block.first(), block.size()); }
    [[nodiscard]] const Entry* entries() const { return reinterpret_cast<const Entry*>(lines_.data()); }
    /// Whether it is large, and most of it is no longer in use.
    [[nodiscard]] bool isWasteful() const;

    /// Sends what was edited.
    SampledTexture upload();

private:
    struct alignas(64) Line {
        std::array<Entry, nodeEntries> entries;
    };
    /// The columns of a row that the texture does not have yet.
    struct Edited {
        int first = INT_MAX, end = 0;
    };

    void send(int firstRow, int rows, Edited columns);

    IRenderer& renderer_;
    RangeAllocator allocator_;
    /// No record is at 0, which stands for none.
    Block none_;
    HugeVector<Line> lines_;
    Owned<TextureId> texture_;
    /// One for each row of the texture.
    std::vector<Edited> edited_;
    Worklist editedRows_;
};

} // namespace sheaf::rays
