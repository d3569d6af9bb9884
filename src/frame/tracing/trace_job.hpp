#pragma once

#include "frame/tracing/tracer.hpp"

namespace sheaf {

/// Brings the scene and its light up to date for rays. The job has no textures yet. `stepsTraced` counts the view's
/// steps, so that each takes other samples.
[[nodiscard]] TraceJob prepareTraceJob(PassContext& context, std::uint32_t stepsTraced);

/// The device's own.
[[nodiscard]] ITracer& tracerOf(const PassContext& context);

} // namespace sheaf
