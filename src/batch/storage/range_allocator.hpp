#pragma once

#include <cstdint>
#include <map>
#include <set>

namespace sheaf {

/// Hands out ranges of an array that can grow, reusing freed ones by best fit.
class RangeAllocator {
public:
    /// A range that is given back when this is destroyed.
    class Range {
    public:
        Range() = default;
        Range(Range&& other) noexcept { swap(other); }
        Range& operator=(Range&& other) noexcept {
            Range(std::move(other)).swap(*this);
            return *this;
        }
        ~Range() {
            if (count_ > 0) owner_->release(first_, count_);
        }

        [[nodiscard]] std::uint32_t first() const { return first_; }
        [[nodiscard]] std::uint32_t count() const { return count_; }

    private:
        friend class RangeAllocator;
        Range(RangeAllocator& owner, std::uint32_t first, std::uint32_t count)
            : owner_(&owner), first_(first), count_(count) {}
        void swap(Range& other) noexcept {
            std::swap(owner_, other.owner_);
            std::swap(first_, other.first_);
            std::swap(count_, other.count_);
        }

        RangeAllocator* owner_ = nullptr;
        std::uint32_t first_ = 0, count_ = 0;
    };

    /// Leaves `range` alone if it has `count` elements, and replaces it otherwise.
    void fit(Range& range, std::size_t count);
    /// One past the last element in use.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    /// Whether three quarters of the array lie in gaps, and that is enough to be worth closing them.
    [[nodiscard]] bool isSparse() const { return used_ < end_ / 4 && end_ - used_ > 2048; }
    /// The size that an array of `capacity` should have now: it grows by half, and shrinks when three quarters empty.
    [[nodiscard]] std::size_t suggestCapacity(std::size_t capacity) const;

private:
    using Gaps = std::map<std::uint32_t, std::uint32_t>;

    Range allocate(std::size_t count);
    void release(std::uint32_t first, std::uint32_t count);
    void addGap(std::uint32_t first, std::uint32_t count);
    void removeGap(Gaps::iterator gap);

    std::uint32_t end_ = 0, used_ = 0;
    Gaps countByFirst_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> firstByCount_;
};

} // namespace sheaf
