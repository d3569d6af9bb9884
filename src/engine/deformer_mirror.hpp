#pragma once

#include "scene/scene_state.hpp"

#include <sheaf/batch/mesh_render_manager.hpp>

namespace sheaf {

/// The part of a scene's mirror that keeps a manager's deformations the same as the nodes' joints and morph weights.
class DeformerMirror {
public:
    DeformerMirror(const Scene::State& scene, MeshRenderManager& manager) : scene_(scene), manager_(manager) {}

    /// Call before the changes of a frame.
    void begin();
    /// Takes note of where a node has gone, in case it is a joint or is bent by any.
    void place(std::uint32_t slot, const Transform& world) {
        if (slot >= worlds_.size()) return;
        copyFresh(world, worlds_[slot]);
        placedIn_[slot] = update_;
    }
    /// The deformation for a node's instances, or none if nothing bends it.
    DeformationId deformationOf(std::uint32_t slot);
    /// Call after the changes of a frame.
    void finish();

private:
    struct Bent {
        NodeId node;
        DeformationId deformation;
        /// Valid while the node is.
        const Deformer* deformer = nullptr;
    };

    const Scene::State& scene_;
    MeshRenderManager& manager_;
    std::vector<Bent> bent_;
    /// By slot, and empty for a scene in which nothing has ever bent.
    std::vector<Scene::State::Local> worlds_;
    std::vector<std::uint32_t> placedIn_;
    std::vector<Bent> bySlot_;
    std::uint32_t update_ = 0;
    std::vector<glm::mat4x3> joints_;
};

} // namespace sheaf
