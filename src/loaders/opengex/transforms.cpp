#include "loaders/opengex/transforms.hpp"

#include <algorithm>

namespace sheaf::opengex {
namespace {

/// The first of each identifier is its default.
constexpr struct {
    std::string_view identifier, kind;
    StepKind step;
} stepKinds[] = {
    {"Transform", "", StepKind::Matrix},
    {"Translation", "xyz", StepKind::Translation},
    {"Translation", "x", StepKind::TranslationX},
    {"Translation", "y", StepKind::TranslationY},
    {"Translation", "z", StepKind::TranslationZ},
    {"Rotation", "axis", StepKind::AngleAxis},
    {"Rotation", "quaternion", StepKind::Quaternion},
    {"Rotation", "x", StepKind::RotationX},
    {"Rotation", "y", StepKind::RotationY},
    {"Rotation", "z", StepKind::RotationZ},
    {"Scale", "xyz", StepKind::Scale},
    {"Scale", "x", StepKind::ScaleX},
    {"Scale", "y", StepKind::ScaleY},
    {"Scale", "z", StepKind::ScaleZ},
};

/// Besides 4 by 4, there are 3 by 3 and 2 by 2 matrices, each with or without a column for the translation.
TransformStep makeMatrix(std::span<const double> numbers, const Structure& where) {
    const std::size_t count = numbers.size();
    if (count != 16 && count != 12 && count != 9 && count != 6 && count != 4)
        where.reject("has a matrix of ", count, " numbers, not 16, 12, 9, 6 or 4");
    const std::size_t rows = 2 + (count > 6 ? 1 : 0) + (count > 12 ? 1 : 0);
    TransformStep step{StepKind::Matrix, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t column = i / rows < rows ? i / rows : 3;
        step.values[4 * column + i % rows] = numbers[i];
    }
    return step;
}

} // namespace

bool isTransform(const Structure& structure) {
    return std::ranges::any_of(stepKinds, [&](const auto& entry) { return entry.identifier == structure.identifier; });
}

TransformStep readStep(const Structure& transform, const Metrics& metrics) {
    for (const auto& [identifier, kind, step] : stepKinds)
        if (identifier == transform.identifier && transform.text("kind", kind) == kind)
            return makeStep(step, transform.values(), metrics, transform);
    transform.reject("cannot be of kind \"", transform.text("kind"), '"');
}

TransformStep makeStep(StepKind kind, std::span<const double> numbers, const Metrics& metrics, const Structure& where) {
    if (kind == StepKind::Matrix) return makeMatrix(numbers, where);
    if (numbers.size() != valueCount(kind)) where.reject("needs ", valueCount(kind), " numbers, not ", numbers.size());
    TransformStep step{kind};
    std::ranges::copy(numbers, step.values.begin());
    if (kind >= StepKind::AngleAxis && kind <= StepKind::RotationZ) step.values[0] *= metrics.radians;
    return step;
}

} // namespace sheaf::opengex
