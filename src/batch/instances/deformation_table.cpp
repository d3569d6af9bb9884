#include "batch/instances/deformation_table.hpp"

namespace sheaf {
namespace {

std::size_t entriesForWeights(std::size_t count) {
    return (count + 3) / 4;
}

} // namespace

DeformationTable::DeformationTable(IRenderer& renderer) : table_(renderer) {
    entries_.fit(none_, 1);
}

void DeformationTable::copy(std::uint32_t index, RangeAllocator::Range& into) {
    const RangeAllocator::Range& present = records_.at(index);
    entries_.fit(into, present.count());
    if (present.count() == 0) return;
    const std::span<glm::vec4> copied = table_.edit(into.first(), into.count());
    std::ranges::copy(table_.entries().subspan(present.first(), present.count()), copied.begin());
}

void DeformationTable::set(DeformationId id, const Deformation& values) {
    RangeAllocator::Range& record = records_[id];
    const std::size_t firstJoint = 1 + entriesForWeights(values.morphWeights.size());
    entries_.fit(record, firstJoint + 3 * values.joints.size());

    const std::span<glm::vec4> entries = table_.edit(record.first(), record.count());
    entries[0] = {values.joints.size(), values.morphWeights.size(), 0, 0};
    std::ranges::copy(std::as_bytes(values.morphWeights), std::as_writable_bytes(entries.subspan(1)).begin());
    std::ranges::copy(std::as_bytes(values.joints), std::as_writable_bytes(entries.subspan(firstJoint)).begin());
}

Deformation DeformationTable::values(std::uint32_t index) const {
    const glm::vec4* header = &table_.entries()[entry(index)];
    const auto joints = static_cast<std::size_t>(header->x), weights = static_cast<std::size_t>(header->y);
    return {{reinterpret_cast<const glm::mat4x3*>(header + 1 + entriesForWeights(weights)), joints},
            {reinterpret_cast<const float*>(header + 1), weights}};
}

} // namespace sheaf
