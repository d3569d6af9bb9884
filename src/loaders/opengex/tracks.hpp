#pragma once

#include <sheaf/resource/animation.hpp>

#include "loaders/opengex/source.hpp"

namespace sheaf::opengex {

/// The curve of a `Track` that drives a step of that kind or, given none, a morph weight.
[[nodiscard]] Curve readTrack(const Structure& track, std::optional<StepKind> kind, const Metrics& metrics);

} // namespace sheaf::opengex
