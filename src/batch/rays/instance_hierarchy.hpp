#pragma once

#include "batch/rays/ray_table.hpp"
#include "geometry/moving_hierarchy.hpp"

namespace sheaf::rays {

/// The hierarchy over a scene's instances, in the table.
class InstanceHierarchy {
public:
    explicit InstanceHierarchy(RayTable& table) : table_(table) {}

    /// Adds or moves the instance whose record is at `record`.
    void set(std::uint32_t slot, int record, const Box& box);
    /// It need not be there.
    void remove(std::uint32_t slot) { hierarchy_.remove(slot); }
    /// Brings the table up to date.
    void commit();

    /// These are as of the last commit.
    [[nodiscard]] int root() const { return block_.first(); }
    [[nodiscard]] const Box& box() const { return hierarchy_.box(); }

private:
    RayTable& table_;
    RayTable::Block block_;
    MovingHierarchy hierarchy_;
    /// By slot.
    std::vector<int> records_;
};

} // namespace sheaf::rays
