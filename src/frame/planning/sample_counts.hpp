#pragma once

#include <sheaf/frame/quality.hpp>
#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

/// How many samples a multisampled colour surface of that format gets, with a depth surface beside it.
[[nodiscard]] inline int samplesFor(const Capabilities& device, TextureFormat color) {
    return std::min({4, device.maxSamplesOf(color), device.maxSamplesOf(TextureFormat::Depth32Float)});
}

/// The format that the scene is drawn in.
[[nodiscard]] inline TextureFormat sceneFormat(const Capabilities& device, bool storesLight) {
    return storesLight && device.floatTargets ? TextureFormat::Rgba16Float : TextureFormat::Srgb8Alpha8;
}

/// FXAA also stands in for multisampling where the device has none for the scene's format.
[[nodiscard]] inline bool usesFxaa(const Capabilities& device, AntiAliasing method, bool storesLight) {
    const bool lacksSamples = samplesFor(device, sceneFormat(device, storesLight)) == 1;
    return method == AntiAliasing::Fxaa || (method == AntiAliasing::Msaa && lacksSamples);
}

} // namespace sheaf
