#pragma once

#include "core/float4.hpp"
#include "scene/material_copy.hpp"
#include "scene/pose_blender.hpp"

#include <sheaf/scene/scene.hpp>

#include <glm/mat4x3.hpp>

namespace sheaf {

/// One model as it was added to a scene.
struct ModelCopy {
    std::shared_ptr<const Model> model;
    /// By the model's own numbering, and then those that were added for a second object. Any may have been removed.
    std::vector<NodeId> nodes;
    /// Null for a model with no animations.
    std::shared_ptr<PoseBlender> blender;
    /// In the order of starting.
    std::vector<PlaybackId> playing;
    /// The slot of the node that it is under.
    std::uint32_t root = 0;
    /// By the model's own numbering. Any may be none, or have been removed.
    std::vector<ObjectId> lights, cameras;
    /// Those that the playing animations drive.
    MaterialCopies materials;
};

/// One call of `crossFade`, as it bears on one animation.
struct Fade {
    [[nodiscard]] bool isOver() const { return elapsed >= seconds; }
    [[nodiscard]] double share() const {
        const double progress = isOver() ? 1 : elapsed / seconds;
        return isIn ? progress : 1 - progress;
    }

    bool isIn;
    double seconds;
    double elapsed = 0;
};

/// One animation as it plays.
struct Player {
    ModelCopy* copy;
    std::size_t animation;
    Playback playback;
    /// While there are any, the weight is `fullWeight` times the share of each. A later fade thus dims the whole blend
    /// that was under way, which goes on inside it, and so the weights always add up as they did.
    std::vector<Fade> fades;
    float fullWeight = 0;
};

/// What bends the geometry of one node.
struct Deformer {
    /// Null where there are only morph targets.
    std::shared_ptr<const Skin> skin;
    std::vector<NodeId> joints;
    std::vector<float> morphWeights;

    /// Fills `matrices` for a `Deformation` of geometry that stands at `world`. `worldOf` gives the place of a joint's
    /// node, or null if that has been removed.
    template <class WorldOf>
    void poseJoints(const Transform& world, WorldOf worldOf, std::vector<glm::mat4x3>& matrices) const {
        const Basis4 toMesh(world.inverse().basis);
        matrices.resize(joints.size());
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const auto joint = worldOf(joints[i]);
            if (!joint) {
                matrices[i] = glm::mat4x3(1);
                continue;
            }
            const Transform& bind = skin->joints[i].inverseBind;
            const Basis4 turned = toMesh * Basis4(joint->basis);
            const Float4 offset =
                turned * toFloat4(bind.translation) + toMesh * toFloat4(joint->translation - world.translation);
            (turned * Basis4(bind.basis)).store(&matrices[i][0].x, offset);
        }
    }
};

} // namespace sheaf
