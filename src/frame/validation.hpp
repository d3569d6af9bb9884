#pragma once

#include <sheaf/frame/frame_renderer.hpp>

namespace sheaf {

constexpr std::size_t maxSectionPlanes = 8;

/// Throws for a view, light or setting that no picture can come from.
void validate(const Frame& frame, const RenderSettings& settings, const Capabilities& device);

} // namespace sheaf
