#pragma once

#include <sheaf/core/transform.hpp>

#include "loaders/fbx/document/properties.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <array>

namespace sheaf::fbx {

/// The axes of three Euler angles, in the order in which they turn.
using RotationOrder = std::array<int, 3>;

[[nodiscard]] glm::dquat fromEuler(const glm::dvec3& degrees, const RotationOrder& order = {0, 1, 2});
[[nodiscard]] glm::dvec3 toEuler(const glm::dquat& rotation, const RotationOrder& order);

/// What places a node's mesh within the node, and leaves its children alone.
[[nodiscard]] Transform geometricTransform(const Properties& node);

/// A node's place in its parent. Takes change three of the eleven factors that FBX has for it, marked `*`:
///
///     translation* . rotation offset . rotation pivot . pre-rotation . rotation* . post-rotation^-1 . pivot^-1
///                  . scaling offset . scaling pivot . scale* . pivot^-1
///
/// and a node may refuse its parent's scale, or take it along its own axes. All of that comes to
///
///     position . counter scale . orientation . scale
///
/// where the counter scale is 1 unless it has to undo a parent's scale that differs between the axes.
class NodeTransform {
public:
    /// `parent` is null for a root.
    NodeTransform(const Properties& node, const NodeTransform* parent);

    /// The values of the three properties at rest. The rotation is Euler angles in degrees.
    glm::dvec3 restTranslation, restRotation, restScale;
    RotationOrder rotationOrder{0, 1, 2};

    /// Without them, `fromPivot` is 0.
    [[nodiscard]] bool hasPivots() const { return toScaling_ != glm::dvec3(0) || scalingPivot_ != glm::dvec3(0); }
    /// Whether the two scales depend on the parent's.
    [[nodiscard]] bool watchesParentScale() const { return inheritance_ != Inheritance::Plain; }

    // The four factors, from the values of the properties. The position is the sum of the first two.
    [[nodiscard]] glm::dvec3 pivot(const glm::dvec3& translation) const {
        return translation + rotationOffset_ + rotationPivot_;
    }
    [[nodiscard]] glm::dvec3 fromPivot(const glm::dquat& rotation, const glm::dvec3& scale) const;
    [[nodiscard]] glm::dvec3 counterScale(const glm::dvec3& parentScale) const;
    [[nodiscard]] glm::dquat orientation(const glm::dquat& rotation) const { return before_ * rotation * after_; }
    [[nodiscard]] glm::dvec3 scale(const glm::dvec3& ownScale, const glm::dvec3& parentScale) const;

    /// The four factors at rest.
    struct Factors {
        glm::dvec3 position, counterScale;
        glm::dquat orientation;
        glm::dvec3 scale;

        [[nodiscard]] Transform product() const;
    };
    [[nodiscard]] Factors rest() const;

private:
    /// In the order of the file's `InheritType`.
    enum class Inheritance { AlongOwnAxes, Plain, WithoutParentScale };

    /// What the counter scale undoes.
    [[nodiscard]] glm::dvec3 unwantedScale(const glm::dvec3& parentScale) const;

    Inheritance inheritance_ = Inheritance::Plain;
    glm::dvec3 rotationOffset_, rotationPivot_, scalingPivot_;
    glm::dvec3 toScaling_; ///< From the rotation pivot to the scaling pivot, with the scaling offset.
    glm::dquat before_{1, 0, 0, 0}, after_{1, 0, 0, 0};
    /// At rest: the parent's own scale, the scale that the parent inherits, and the scale that this node does.
    glm::dvec3 parentScale_{1}, aboveParent_{1}, inherited_{1};
};

} // namespace sheaf::fbx
