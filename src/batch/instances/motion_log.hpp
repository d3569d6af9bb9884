#pragma once

#include "batch/instances/deformation_table.hpp"

#include <sheaf/core/transform.hpp>

#include <list>

namespace sheaf {

/// What one `MotionHistory` knows: how instances and deformations were when its current interval began. Only those that
/// have changed since then have a current entry, so starting an interval costs nothing.
class MotionLog {
public:
    void startInterval() { ++interval_; }
    [[nodiscard]] std::uint64_t interval() const { return interval_; }

    /// A new instance has no past, even if its slot has.
    void noteNew(std::uint32_t slot, const Transform& world) { entryAt(instances_, slot) = {world, interval_}; }
    /// Call it before the change.
    void noteMove(std::uint32_t slot, const Transform& world) {
        if (entryAt(instances_, slot).interval != interval_) instances_[slot] = {world, interval_};
    }
    /// Call it before the change.
    void noteBend(std::uint32_t deformation, DeformationTable& table) {
        Bent& bent = entryAt(deformations_, deformation);
        if (std::exchange(bent.interval, interval_) != interval_) table.copy(deformation, bent.entries);
    }
    void forgetDeformation(std::uint32_t deformation) { entryAt(deformations_, deformation) = {}; }

    /// Null if it has not moved, or was nowhere.
    [[nodiscard]] const Transform* transformBefore(std::uint32_t slot) const {
        const bool hasMoved = slot < instances_.size() && instances_[slot].interval == interval_;
        return hasMoved && instances_[slot].world.isFinite() ? &instances_[slot].world : nullptr;
    }
    /// In the deformation table. None if it has not changed, or had no values.
    [[nodiscard]] std::optional<std::uint32_t> entryBefore(std::uint32_t deformation) const {
        if (deformation >= deformations_.size()) return std::nullopt;
        const Bent& bent = deformations_[deformation];
        return bent.interval == interval_ && bent.entries.count() > 0 ? std::optional(bent.entries.first())
                                                                      : std::nullopt;
    }

private:
    struct Moved {
        Transform world;
        std::uint64_t interval = 0;
    };
    struct Bent {
        RangeAllocator::Range entries;
        std::uint64_t interval = 0;
    };

    template <class Entry>
    static Entry& entryAt(std::vector<Entry>& entries, std::uint32_t index) {
        if (index >= entries.size()) entries.resize(index + 1);
        return entries[index];
    }

    std::uint64_t interval_ = 1;
    std::vector<Moved> instances_;
    std::vector<Bent> deformations_;
};

/// A manager's logs. Each history removes its own when it goes.
using MotionLogs = std::list<MotionLog>;

} // namespace sheaf
