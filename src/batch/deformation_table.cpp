#include "batch/deformation_table.hpp"

namespace sheaf {
namespace {

std::size_t entriesForWeights(std::size_t count) {
    return (count + 3) / 4;
}

} // namespace

DeformationTable::DeformationTable(IRenderer& renderer) : table_(renderer) {
    entries_.fit(none_, 1);
}

void DeformationTable::set(DeformationId id, const Deformation& values, std::uint64_t frame, bool keepsPrevious) {
    Record& record = records_[id];
    if (std::exchange(record.frame, frame) != frame && keepsPrevious) std::swap(record.now, record.before);
    const std::size_t firstJoint = 1 + entriesForWeights(values.morphWeights.size());
    entries_.fit(record.now, firstJoint + 3 * values.joints.size());

    const std::span<glm::vec4> entries = table_.edit(record.now.first(), record.now.count());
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

std::uint32_t DeformationTable::entryBefore(std::uint32_t index, std::uint64_t frame) const {
    const Record& record = records_.at(index);
    return (record.frame == frame && record.before.count() > 0 ? record.before : record.now).first();
}

} // namespace sheaf
