#include "batch/storage/range_allocator.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <utility>

namespace sheaf {

void RangeAllocator::fit(Range& range, std::size_t count) {
    if (range.count() == count) return;
    range = {};
    range = allocate(count);
}

std::size_t RangeAllocator::suggestCapacity(std::size_t capacity) const {
    if (end_ > capacity) return std::max<std::size_t>(end_, capacity + capacity / 2);
    return end_ < capacity / 4 ? end_ + end_ / 2 : capacity;
}

RangeAllocator::Range RangeAllocator::allocate(std::size_t count) {
    if (count == 0) return {};
    if (count >= UINT32_MAX - end_) fail(ErrorCode::LimitExceeded, "a GPU pool cannot hold more than 2^32 elements");
    const auto wanted = static_cast<std::uint32_t>(count);
    used_ += wanted;
    const auto best = firstByCount_.lower_bound({wanted, 0});
    if (best == firstByCount_.end()) return {*this, std::exchange(end_, end_ + wanted), wanted};

    const auto [available, first] = *best;
    removeGap(countByFirst_.find(first));
    if (available > wanted) addGap(first + wanted, available - wanted);
    return {*this, first, wanted};
}

void RangeAllocator::release(std::uint32_t first, std::uint32_t count) {
    used_ -= count;
    std::uint32_t last = first + count;
    if (const auto next = countByFirst_.find(last); next != countByFirst_.end()) {
        last += next->second;
        removeGap(next);
    }
    if (auto previous = countByFirst_.lower_bound(first); previous != countByFirst_.begin()) {
        --previous;
        if (previous->first + previous->second == first) {
            first = previous->first;
            removeGap(previous);
        }
    }
    if (last == end_)
        end_ = first;
    else
        addGap(first, last - first);
}

void RangeAllocator::addGap(std::uint32_t first, std::uint32_t count) {
    countByFirst_.emplace(first, count);
    firstByCount_.emplace(count, first);
}

void RangeAllocator::removeGap(Gaps::iterator gap) {
    firstByCount_.erase({gap->second, gap->first});
    countByFirst_.erase(gap);
}

} // namespace sheaf
