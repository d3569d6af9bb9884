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

/// A plain background as it is stored: premultiplied, and nothing where a sky will cover it.
[[nodiscard]] glm::vec4 storedColor(const Background& background);

} // namespace sheaf
