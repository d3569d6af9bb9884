#pragma once

#include "batch/rays/ray_scene.hpp"

namespace sheaf {

/// A manager's traced scenes: one for each kind of view, so that views with other layers, or far apart, do not undo
/// each other's work.
class RayScenes {
public:
    RayScenes(SharedStores& stores, const PartTable& parts, const InstanceStore& instances, ChangeTracker& changes)
        : parts_(parts), instances_(instances), changes_(changes), stores_(stores, parts, instances, changes) {}

    /// Up to date. The tracker must be.
    [[nodiscard]] RayScene& sceneFor(const Viewpoint& camera, float time, int textureSize);
    /// Drops the scenes that have long been unused, and says whether the rest is worth keeping.
    [[nodiscard]] bool nextFrame();
    /// Whether the last scene that was asked for left nothing out.
    [[nodiscard]] bool isSettled() const { return !isWaiting_; }
    /// Finishes the hierarchies that are being built. The next update has to wait for the rest.
    void settle();

private:
    struct Kept {
        std::unique_ptr<RayScene> scene;
        std::uint64_t lastFrame = 0;
    };

    const PartTable& parts_;
    const InstanceStore& instances_;
    ChangeTracker& changes_;
    rays::RayStores stores_;
    /// The latest first.
    std::list<Kept> scenes_;
    std::uint64_t frame_ = 0;
    bool isWaiting_ = false;
};

} // namespace sheaf
