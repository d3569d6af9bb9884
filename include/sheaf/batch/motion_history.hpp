#pragma once

#include <sheaf/export.hpp>

#include <memory>

namespace sheaf {

/// Where a manager's instances were, and how they were bent, at the last `MeshRenderManager::markMotion` with this
/// history. Each `RenderView` has one, so you need your own only to draw motion without a `FrameRenderer`. While it
/// lives, each move of an instance costs a little more. It may outlive the manager.
class SHEAF_API MotionHistory {
public:
    MotionHistory();
    /// Leaves `other` empty.
    MotionHistory(MotionHistory&& other) noexcept;
    /// Forgets what it held, and leaves `other` empty.
    MotionHistory& operator=(MotionHistory&& other) noexcept;
    ~MotionHistory();

private:
    friend class MeshRenderManager;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
