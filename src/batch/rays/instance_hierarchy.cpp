#include "batch/rays/instance_hierarchy.hpp"

namespace sheaf::rays {

static_assert(noLink == Hierarchy::noLink && deepestHierarchy == Hierarchy::mostLevels);

void InstanceHierarchy::set(std::uint32_t slot, int record, const Box& box) {
    if (slot >= records_.size()) records_.resize(slot + 1);
    records_[slot] = record;
    hierarchy_.set(slot, box);
}

void InstanceHierarchy::commit() {
    const std::size_t needed = hierarchy_.settle() * nodeEntries;
    if (needed > block_.size() || needed < block_.size() / 4) {
        table_.fit(block_, needed + needed / 2);
        hierarchy_.markAllStale();
    }
    hierarchy_.refit([&](int node, const std::array<Box, 4>& boxes, ivec4 links) {
        for (int lane = 0; lane < 4; ++lane) {
            int& link = links[lane];
            if (link != noLink) link = link < 0 ? ~records_[~link] : root() + link * nodeEntries;
        }
        writeNode(table_.edit(root() + node * nodeEntries, nodeEntries), boxes, links);
    });
}

} // namespace sheaf::rays
