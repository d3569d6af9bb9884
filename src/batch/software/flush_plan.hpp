#pragma once

#include <sheaf/gpu/commands.hpp>

#include <algorithm>
#include <cstdint>

namespace sheaf {

/// Summed over all instances.
[[nodiscard]] inline std::uint64_t countIndices(std::span<const DrawRange> ranges) {
    std::uint64_t count = 0;
    for (const DrawRange& range : ranges) count += std::uint64_t{range.count} * range.instanceCount;
    return count;
}

/// A software driver starts on the pixels only at a flush. A few in the course of a pass let it work on them and on the
/// remaining vertices at once. Each may add a draw call.
class FlushPlan {
public:
    /// No flush.
    FlushPlan() = default;
    FlushPlan(std::uint64_t indices, std::size_t instances)
        : total_(indices),
          slices_(indices < fewestIndices ? 1 : std::clamp<std::size_t>(instances / instancesPerSlice, 3, 16)) {}

    /// Counts indices as drawn, and says whether a flush is due.
    bool advance(std::uint64_t indices) {
        done_ += indices;
        const std::uint64_t before = slice_;
        // Slices grow, since the first leaves the driver idle, and the nearest instances have the most pixels.
        while (slice_ < slices_ && done_ * slices_ * slices_ >= total_ * slice_ * slice_) ++slice_;
        return slice_ != before;
    }

private:
    static constexpr std::size_t fewestIndices = 25'000, instancesPerSlice = 3500;

    std::uint64_t total_ = 0, done_ = 0, slices_ = 1, slice_ = 1;
};

} // namespace sheaf
