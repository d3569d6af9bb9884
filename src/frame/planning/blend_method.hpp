#pragma once

#include "frame/planning/sample_counts.hpp"

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Whether blended parts need no sorting.
[[nodiscard]] inline bool blendsByPixel(const RenderSettings& settings, const Capabilities& device) {
    // Their sums are floats, which share the scene's depth and so need as many samples.
    const bool hasSamples =
        QualityChoices::of(settings).antiAliasing != AntiAliasing::Msaa ||
        samplesFor(device, TextureFormat::Rgba16Float) >= samplesFor(device, TextureFormat::Srgb8Alpha8);
    return settings.blendsByPixel && device.floatTargets && hasSamples;
}

} // namespace sheaf
