#pragma once

#include "batch/programs/shader_blocks.hpp"
#include "frame/camera/depth_slices.hpp"
#include "frame/output/readback.hpp"
#include "frame/planning/texture_pool.hpp"

#include <sheaf/gpu/uniform_block.hpp>

#include <list>

namespace sheaf {

/// What passes keep in one view, by pass and type.
class PassStates {
public:
    std::shared_ptr<void>& slot(const std::shared_ptr<IPass>& pass, std::type_index type) {
        const auto isIt = [&](const Entry& entry) { return entry.type == type && entry.pass.lock() == pass; };
        auto found = std::ranges::find_if(entries_, isIt);
        if (found == entries_.end()) found = entries_.insert(found, {pass, type});
        found->idleFrames = 0;
        return found->state;
    }

    void endFrame() {
        entries_.remove_if([](const Entry& entry) { return entry.pass.expired(); });
        dropIdle(entries_);
    }

private:
    struct Entry {
        std::weak_ptr<IPass> pass;
        std::type_index type;
        std::shared_ptr<void> state;
        int idleFrames = 0;
    };

    std::list<Entry> entries_;
};

/// The part of a view that takes memory on the device. Apart from `history` and `result` it is all caches, which check
/// themselves, so it can go from one view to another.
struct ViewStorage {
    /// A texture that a pass has kept from the last frame.
    struct Kept {
        std::string name;
        PassTexture texture;
        bool isFromThisFrame = false;
    };

    /// Drops what no run of this frame has kept.
    void endHistory() {
        std::erase_if(history, [](const Kept& kept) { return !kept.isFromThisFrame; });
        for (Kept& kept : history) kept.isFromThisFrame = false;
    }

    ViewTextures textures;
    PassStates passStates;
    UniformBlock<FrameUniforms> frameBlock;
    /// What the camera sees.
    DrawList visible;
    DepthSlices slices;
    std::vector<Kept> history;
    FrameResult result;
};

/// What motion is measured from, in one view.
struct ViewMotion {
    std::optional<View> camera;
    MotionHistory instances;
    /// Instances are followed from the first frame that draws motion on.
    bool isInUse = false;
};

} // namespace sheaf
