#pragma once

#include "batch/range_allocator.hpp"
#include "batch/table_texture.hpp"
#include "core/slot_map.hpp"

#include <sheaf/batch/instance.hpp>
#include <sheaf/geometry/deformation.hpp>

namespace sheaf {

/// A manager's deformations, as sheaf/deform.glsl reads them:
///
///     joint count, weight count | morph weights, four an entry | joints, three entries each
class DeformationTable {
public:
    explicit DeformationTable(IRenderer& renderer);

    DeformationId add() { return records_.add({}); }
    /// With `keepsPrevious`, the values from before `frame` stay in the table.
    void set(DeformationId id, const Deformation& values, std::uint64_t frame, bool keepsPrevious);
    void remove(DeformationId id) { records_.remove(id); }
    /// Throws if the handle is stale.
    void check(DeformationId id) const { static_cast<void>(records_[id]); }

    /// Valid until the next `set`.
    [[nodiscard]] Deformation values(std::uint32_t index) const;
    [[nodiscard]] std::uint32_t entry(std::uint32_t index) const { return records_.at(index).now.first(); }
    [[nodiscard]] std::uint32_t entryBefore(std::uint32_t index, std::uint64_t frame) const;
    SampledTexture upload() { return table_.upload(); }

private:
    struct Record {
        RangeAllocator::Range now, before;
        /// The frame in which `now` took over from `before`.
        std::uint64_t frame = 0;
    };

    TableTexture table_;
    RangeAllocator entries_;
    /// Entry 0 stays empty, for instances that nothing bends.
    RangeAllocator::Range none_;
    SlotMap<DeformationId, Record> records_{"deformation"};
};

} // namespace sheaf
