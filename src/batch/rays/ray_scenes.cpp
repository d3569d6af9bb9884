#include "batch/rays/ray_scenes.hpp"

namespace sheaf {

RayScene& RayScenes::sceneFor(const Viewpoint& camera, float time, int textureSize) {
    constexpr std::size_t mostScenes = 8;
    const auto found =
        std::ranges::find_if(scenes_, [&](const Kept& kept) { return kept.scene->suits(camera, textureSize); });
    if (found == scenes_.end())
        scenes_.push_front({std::make_unique<RayScene>(stores_, instances_, changes_, camera, textureSize)});
    else
        scenes_.splice(scenes_.begin(), scenes_, found);
    scenes_.front().lastFrame = frame_;

    RayScene& scene = *scenes_.front().scene;
    scene.update(camera, time);
    if (scenes_.size() > mostScenes) scenes_.pop_back();
    isWaiting_ = !scene.isSettled();
    return scene;
}

bool RayScenes::nextFrame() {
    // Long enough for a camera to move about untraced, and then come to rest.
    constexpr std::uint64_t mostIdleFrames = 2000;
    const bool hasTraced = !scenes_.empty() && scenes_.front().lastFrame == frame_;
    // Frames that no longer trace wait for nothing.
    if (!hasTraced) isWaiting_ = false;
    if (!hasTraced && parts_.size() == 0) return false;
    ++frame_;
    std::erase_if(scenes_, [&](const Kept& kept) { return frame_ - kept.lastFrame > mostIdleFrames; });
    return !scenes_.empty() && !stores_.table.isWasteful();
}

void RayScenes::settle() {
    stores_.finishTrees(true);
    isWaiting_ = false;
}

} // namespace sheaf
