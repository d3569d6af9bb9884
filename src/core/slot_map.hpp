#pragma once

#include "core/text.hpp"

#include <sheaf/core/handle.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace sheaf {

[[noreturn]] inline void failStale(const char* kind) {
    fail(ErrorCode::StaleHandle, "this ", kind, " was removed, or belongs to another scene, manager or renderer");
}

/// The odd generation at which a new owner of handles starts each slot. No two owners start near each other, so the
/// handles of one are stale in any other.
[[nodiscard]] std::uint32_t firstGeneration();

/// Objects named by handles. Slots are reused, and a generation count tells their successive tenants apart.
/// With `std::deque` as its `Storage`, references to them outlive later additions.
template <class Id, class T, template <class...> class Storage = std::vector>
class SlotMap {
public:
    /// `kind` names the objects in errors.
    explicit SlotMap(const char* kind) : kind_(kind) {}

    Id add(T value) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.push_back({firstGeneration_});
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        slots_[index].value.emplace(std::move(value));
        return idAt(index);
    }

    void remove(Id id) {
        // Destroyed last, so that its destructor finds the map in order.
        [[maybe_unused]] const T removed = std::move((*this)[id]);
        Slot& slot = slots_[id.index];
        slot.value.reset();
        slot.generation = std::max(slot.generation + 1, 1U);
        free_.push_back(id.index);
    }

    [[nodiscard]] bool contains(Id id) const {
        return id.index < slots_.size() && slots_[id.index].generation == id.generation && slots_[id.index].value;
    }
    [[nodiscard]] const T& operator[](Id id) const {
        if (!contains(id)) failStale(kind_);
        return at(id.index);
    }
    [[nodiscard]] T& operator[](Id id) { return const_cast<T&>(std::as_const(*this)[id]); }

    /// Unchecked, for indices that are known to be in use.
    [[nodiscard]] const T& at(std::uint32_t index) const { return *slots_[index].value; }
    [[nodiscard]] T& at(std::uint32_t index) { return *slots_[index].value; }
    [[nodiscard]] Id idAt(std::uint32_t index) const { return {index, slots_[index].generation}; }
    [[nodiscard]] bool inUse(std::uint32_t index) const { return index < slots_.size() && slots_[index].value; }

    [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
    /// One more than the highest index ever used.
    [[nodiscard]] std::uint32_t slotCount() const { return static_cast<std::uint32_t>(slots_.size()); }

private:
    struct Slot {
        std::uint32_t generation;
        std::optional<T> value;
    };
    const char* kind_;
    std::uint32_t firstGeneration_ = firstGeneration();
    Storage<Slot> slots_;
    std::vector<std::uint32_t> free_;
};

} // namespace sheaf
