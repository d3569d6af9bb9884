#pragma once

#include <sheaf/geometry/deformation.hpp>

#include "scene/scene_state.hpp"

namespace sheaf {

/// Calls `visit(slot, geometry, world)` for each visible node with geometry.
template <class Visit>
void forEachShown(const Scene::State& state, std::uint32_t root, Visit visit) {
    if (!state.isShown(root)) return;
    std::vector<Transform> worlds;
    state.walk(root, [&](std::uint32_t slot, std::size_t depth) {
        if (!state.details[slot].flags.visible) return false;
        worlds.resize(depth + 1);
        worlds[depth] = depth == 0 ? state.world(slot) : worlds[depth - 1] * state.locals[slot];
        if (!worlds[depth].isFinite()) return false;
        if (const GeometryObject* geometry = state.geometryAt(slot)) visit(slot, *geometry, worlds[depth]);
        return true;
    });
}

/// The vertices of a node's parts as they stand now, in the node's own coordinates.
class PosedVertices {
public:
    PosedVertices(const Scene::State& state, std::uint32_t slot, const Transform& world)
        : deformer_(state.details[slot].deformer.get()) {
        if (!deformer_) return;
        deformer_->poseJoints(
            world,
            [&](NodeId joint) {
                return state.contains(joint) ? std::optional(state.world(joint.index)) : std::nullopt;
            },
            joints_);
    }

    [[nodiscard]] bool bends(const MeshPart& part) const { return deformer_ && isDeformable(part.mesh->data()); }

    /// Valid until the next call.
    std::span<const glm::vec3> of(const MeshPart& part) {
        return bends(part) ? *posed(part) : part.mesh->data().positions;
    }
    /// Of a part that bends.
    const std::shared_ptr<const std::vector<glm::vec3>>& posed(const MeshPart& part) {
        if (std::exchange(posedMesh_, part.mesh.get()) != part.mesh.get())
            posed_ = std::make_shared<std::vector<glm::vec3>>(
                deformedPositions(part.mesh->data(), {joints_, deformer_->morphWeights}));
        return posed_;
    }

    Bounds bounds(const GeometryObject& geometry) {
        Bounds all;
        for (const MeshPart& part : geometry.parts) {
            if (!bends(part)) {
                all.include(part.bounds());
                continue;
            }
            const std::span<const glm::vec3> positions = of(part);
            for (const std::uint32_t index : part.indices())
                if (std::isfinite(glm::length(positions[index]))) all.include(positions[index]);
        }
        return all;
    }

private:
    const Deformer* deformer_;
    std::vector<glm::mat4x3> joints_;
    const Mesh* posedMesh_ = nullptr;
    std::shared_ptr<const std::vector<glm::vec3>> posed_;
};

} // namespace sheaf
