#include <sheaf/resource/model.hpp>

#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include <cmath>

namespace sheaf {
namespace {

/// 0, 1 or 2 for a kind that names an axis, given the X kind of its family.
int axisOf(StepKind kind, StepKind alongX) {
    return static_cast<int>(kind) - static_cast<int>(alongX);
}

Transform rotation(const glm::dquat& turn) {
    return Pose{.rotation = glm::quat(glm::normalize(turn))};
}

Transform rotation(double angle, const glm::dvec3& axis) {
    return glm::length(axis) > 0 ? rotation(glm::angleAxis(angle, glm::normalize(axis))) : Transform();
}

} // namespace

std::size_t valueCount(StepKind kind) {
    switch (kind) {
    case StepKind::Matrix: return 16;
    case StepKind::Quaternion:
    case StepKind::AngleAxis: return 4;
    case StepKind::Translation:
    case StepKind::Scale: return 3;
    default: return 1;
    }
}

Transform TransformStep::transform() const {
    const auto from = [&](std::size_t i) { return glm::dvec3(values[i], values[i + 1], values[i + 2]); };
    Transform result;
    switch (kind) {
    case StepKind::Matrix: return {glm::dmat3(from(0), from(4), from(8)), from(12)};
    case StepKind::Translation: return Transform::at(from(0));
    case StepKind::Quaternion: return rotation(glm::dquat(values[3], from(0)));
    case StepKind::AngleAxis: return rotation(values[0], from(1));
    case StepKind::Scale: return Pose{.scale = from(0)};
    case StepKind::TranslationX:
    case StepKind::TranslationY:
    case StepKind::TranslationZ: result.translation[axisOf(kind, StepKind::TranslationX)] = values[0]; break;
    case StepKind::RotationX:
    case StepKind::RotationY:
    case StepKind::RotationZ: return rotation(values[0], result.basis[axisOf(kind, StepKind::RotationX)]);
    case StepKind::ScaleX:
    case StepKind::ScaleY:
    case StepKind::ScaleZ: result.basis[axisOf(kind, StepKind::ScaleX)] *= static_cast<float>(values[0]); break;
    }
    return result;
}

Transform TransformStack::transform() const {
    Transform product = outer;
    for (const TransformStep& step : steps) product = product * step.transform();
    return product;
}

glm::mat3x2 UvPlacement::transform() const {
    const float cosine = std::cos(rotation), sine = std::sin(rotation);
    const glm::mat3 downwards({scale.x * glm::vec2(cosine, -sine), 0}, {scale.y * glm::vec2(sine, cosine), 0},
                              {offset, 1});
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    return glm::mat3x2(flip * downwards * flip);
}

void transformRoots(ModelData& model, const Transform& outer) {
    for (ModelNode& node : model.nodes) {
        if (node.parent) continue;
        node.transform = outer * node.transform;
        // An index out of range is left for `Model` to report.
        if (node.stack && *node.stack < model.stacks.size())
            model.stacks[*node.stack].outer = outer * model.stacks[*node.stack].outer;
    }
}

} // namespace sheaf
