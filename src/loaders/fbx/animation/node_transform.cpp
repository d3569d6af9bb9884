#include "loaders/fbx/animation/node_transform.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::fbx {
namespace {

/// By the file's `RotationOrder`.
constexpr RotationOrder rotationOrders[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

} // namespace

glm::dquat fromEuler(const glm::dvec3& degrees, const RotationOrder& order) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const int axis : order)
        if (degrees[axis] != 0) rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    return rotation;
}

glm::dvec3 toEuler(const glm::dquat& rotation, const RotationOrder& order) {
    const auto [first, second, third] = order;
    const double sign = second == (first + 1) % 3 ? 1 : -1;
    const glm::dmat3 matrix = glm::mat3_cast(rotation);
    glm::dvec3 radians(0);
    radians[first] = std::atan2(sign * matrix[second][third], matrix[third][third]);
    radians[second] = std::asin(std::clamp(-sign * matrix[first][third], -1.0, 1.0));
    // What is left is a turn about the third axis, also where the first and third line up.
    const glm::dquat left = rotation * glm::conjugate(fromEuler(glm::degrees(radians), order));
    radians[third] = 2 * std::atan2(glm::dvec3(left.x, left.y, left.z)[third], left.w);
    return glm::degrees(radians);
}

Transform geometricTransform(const Properties& node) {
    return Pose{node.vector("GeometricTranslation"), glm::quat(fromEuler(node.vector("GeometricRotation"))),
                node.vector("GeometricScaling", glm::dvec3(1))};
}

NodeTransform::NodeTransform(const Properties& node, const NodeTransform* parent)
    : restTranslation(node.vector("Lcl Translation")), restRotation(node.vector("Lcl Rotation")),
      restScale(node.vector("Lcl Scaling", glm::dvec3(1))), rotationOffset_(node.vector("RotationOffset")),
      rotationPivot_(node.vector("RotationPivot")), scalingPivot_(node.vector("ScalingPivot")),
      toScaling_(node.vector("ScalingOffset") + scalingPivot_ - rotationPivot_) {
    if (node.flag("RotationActive", true) && !node.flag("RotationSpaceForLimitOnly")) {
        before_ = fromEuler(node.vector("PreRotation"));
        after_ = glm::conjugate(fromEuler(node.vector("PostRotation")));
        if (const std::size_t order = node.integer("RotationOrder"); order < std::size(rotationOrders))
            rotationOrder = rotationOrders[order];
    }
    if (!parent) return;
    inheritance_ = static_cast<Inheritance>(std::clamp(node.integer("InheritType", 1), 0, 2));
    parentScale_ = parent->restScale;
    aboveParent_ = parent->inherited_;
    inherited_ = inheritance_ == Inheritance::WithoutParentScale ? aboveParent_ : aboveParent_ * parentScale_;
}

glm::dvec3 NodeTransform::fromPivot(const glm::dquat& rotation, const glm::dvec3& scale) const {
    return orientation(rotation) * (toScaling_ - scale * scalingPivot_);
}

glm::dvec3 NodeTransform::unwantedScale(const glm::dvec3& parentScale) const {
    if (inheritance_ == Inheritance::Plain) return glm::dvec3(1);
    const glm::dvec3 scale = inheritance_ == Inheritance::AlongOwnAxes ? aboveParent_ * parentScale : parentScale;
    // What has been flattened cannot be brought back.
    const auto [least, most] = std::minmax({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
    return least > 1e-9 && most < 1e9 ? scale : glm::dvec3(1);
}

// The part of the unwanted scale that is the same for all axes goes with the node's own, which needs no fourth factor.
glm::dvec3 NodeTransform::counterScale(const glm::dvec3& parentScale) const {
    const glm::dvec3 unwanted = unwantedScale(parentScale);
    return unwanted.x / unwanted;
}

glm::dvec3 NodeTransform::scale(const glm::dvec3& ownScale, const glm::dvec3& parentScale) const {
    const glm::dvec3 unwanted = unwantedScale(parentScale);
    return (inheritance_ == Inheritance::AlongOwnAxes ? unwanted * ownScale : ownScale) / unwanted.x;
}

NodeTransform::Factors NodeTransform::rest() const {
    const glm::dquat rotation = fromEuler(restRotation, rotationOrder);
    return {pivot(restTranslation) + fromPivot(rotation, restScale), counterScale(parentScale_), orientation(rotation),
            scale(restScale, parentScale_)};
}

Transform NodeTransform::Factors::product() const {
    return Transform(Pose{.position = position, .scale = counterScale}) *
           Pose{.rotation = glm::quat(orientation), .scale = scale};
}

} // namespace sheaf::fbx
