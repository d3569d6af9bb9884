#pragma once

#include "batch/programs/shader_blocks.hpp"
#include "frame/planning/defines.hpp"

#include <sheaf/frame/pass.hpp>

// What the camera and the settings mean to shaders.
namespace sheaf {

[[nodiscard]] FrameUniforms frameUniformsOf(const FrameFacts& facts);

/// The macro that chooses the curve in sheaf/tone_mapping.glsl.
[[nodiscard]] std::string_view toneCurveDefine(const RenderSettings& settings);

/// Fills the macros for draws of the scene: `shape` for all kinds, and `color` with those and the ones for colour.
void defineForScene(const RenderSettings& settings, Defines& shape, Defines& color);

/// Otherwise each surface tone-maps its own colour, straight into the 8-bit picture.
[[nodiscard]] bool needsStoredLight(const MeshRenderManager& manager, const RenderSettings& settings,
                                    bool hasParticles);

/// Whether there is fog that thins out upwards, and so also veils the background.
[[nodiscard]] bool hasHeight(const Fog& fog);

/// The texture that sheaf/screen/exposure.glsl reads. A frame has it if it `metersExposure`.
constexpr TextureName meteredExposure{"sheafExposure"};
[[nodiscard]] bool metersExposure(const RenderSettings& settings);
/// The most that light may be multiplied by. The metered exposure itself is known only on the device.
[[nodiscard]] float highestExposure(const RenderSettings& settings);

/// A plain background as it is stored: premultiplied, and nothing where a sky will cover it.
[[nodiscard]] glm::vec4 storedColor(const Background& background);

} // namespace sheaf
