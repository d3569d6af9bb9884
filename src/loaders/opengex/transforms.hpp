#pragma once

#include <sheaf/resource/animation.hpp>

#include "loaders/opengex/source.hpp"

namespace sheaf::opengex {

/// Whether a structure is a `Transform`, a `Translation`, a `Rotation` or a `Scale`.
[[nodiscard]] bool isTransform(const Structure& structure);

/// The step that such a structure holds.
[[nodiscard]] TransformStep readStep(const Structure& transform, const Metrics& metrics);

/// A step of that kind from the file's numbers: angles become radians, and the smaller matrices grow to 16 numbers.
/// Errors name `where`.
[[nodiscard]] TransformStep makeStep(StepKind kind, std::span<const double> numbers, const Metrics& metrics,
                                     const Structure& where);

} // namespace sheaf::opengex
