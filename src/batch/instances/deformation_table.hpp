#pragma once

#include "batch/storage/range_allocator.hpp"
#include "batch/storage/table_texture.hpp"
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
    void set(DeformationId id, const Deformation& values);
    /// Gives `into` entries of its own with a deformation's present values.
    void copy(std::uint32_t index, RangeAllocator::Range& into);
    void remove(DeformationId id) { records_.remove(id); }
    /// Throws if the handle is stale.
    void check(DeformationId id) const { static_cast<void>(records_[id]); }

    /// Valid until the next `set`.
    [[nodiscard]] Deformation values(std::uint32_t index) const;
    [[nodiscard]] std::uint32_t entry(std::uint32_t index) const { return records_.at(index).first(); }
    SampledTexture upload() { return table_.upload(); }

private:
    TableTexture table_;
    RangeAllocator entries_;
    /// Entry 0 stays empty, for instances that nothing bends.
    RangeAllocator::Range none_;
    SlotMap<DeformationId, RangeAllocator::Range> records_{"deformation"};
};

} // namespace sheaf
