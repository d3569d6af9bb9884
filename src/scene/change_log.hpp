#pragma once

#include <sheaf/scene/scene.hpp>

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace sheaf {

/// The scenes that have been destroyed since their reader last asked. Safe from several threads.
class GoneScenes {
public:
    void add(const Scene::State* scene) {
        const std::scoped_lock lock(mutex_);
        scenes_.push_back(scene);
    }
    [[nodiscard]] std::vector<const Scene::State*> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(scenes_, {});
    }

private:
    std::mutex mutex_;
    std::vector<const Scene::State*> scenes_;
};

/// What has changed in a scene since one reader last caught up.
struct ChangeLog {
    /// Each holds for everything under the node too.
    enum Change : std::uint8_t {
        Moved = 1,
        /// Given another style or flags, but as visible as before.
        Restyled = 2,
        /// Anything else: added, removed, shown, hidden, or given another parent or object.
        Changed = 4,
    };

    void note(std::uint32_t slot, Change change) {
        if (slot >= changes.size()) changes.resize(slot + 1 + slot / 2);
        if (changes[slot] == 0) slots.push_back(slot);
        changes[slot] |= change;
    }
    [[nodiscard]] std::uint8_t changesOf(std::uint32_t slot) const { return slot < changes.size() ? changes[slot] : 0; }
    void clear() {
        for (const std::uint32_t slot : slots) changes[slot] = 0;
        slots.clear();
        droppedObjects.clear();
    }

    std::vector<std::uint32_t> slots;
    std::vector<std::uint8_t> changes;
    /// Geometry that was removed or replaced.
    std::vector<ObjectId> droppedObjects;
    /// Told when the scene goes.
    std::shared_ptr<GoneScenes> goneScenes;
    /// Set when the reader goes.
    std::atomic<bool> closed = false;
};

} // namespace sheaf
