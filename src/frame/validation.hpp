#pragma once

#include <sheaf/frame/frame_renderer.hpp>

namespace sheaf {

/// Throws for a view, light or setting that no picture can come from.
void validate(const Frame& frame, const RenderSettings& settings, const Capabilities& device);
/// The same for a picture that may be larger than the device can draw at once.
void validateButForSize(const Frame& frame, const RenderSettings& settings, const Capabilities& device);
/// Throws if the camera cannot share depth with the destination as that asks.
void validate(const View& view, const Destination& destination);

} // namespace sheaf
