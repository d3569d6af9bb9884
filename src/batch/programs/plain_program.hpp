#pragma once

#include "batch/programs/material_layout.hpp"

#include <sheaf/batch/draw_list.hpp>

// What it takes for shaders that were written for another program, such as a tutorial's, to work as a material.
namespace sheaf {

/// Such a shader writes the colour that the screen should show. This passes it on as the other effects' colours are.
/// `passGlsl` comes after the layout's macros.
[[nodiscard]] Shader adaptPlainFragment(const Shader& fragment, const MaterialLayout& layout,
                                        std::string_view passGlsl);

/// A sampler uniform, and the slot of the map that it reads.
struct SamplerSlot {
    std::string name;
    std::size_t slot;
};

/// A sampler reads the map of its own name, and `texture_diffuseN` and the like read the Nth map whose name has
/// "diffuse" in it. Any other reads the slot that is its position among the declared samplers.
[[nodiscard]] std::vector<SamplerSlot> assignSamplers(const Effect& effect, std::span<const UniformInfo> uniforms);

/// The matrices of one instance, under the names that such shaders use.
[[nodiscard]] std::array<Uniform, 6> matrixUniforms(const DrawPass& pass, const Transform& world);

} // namespace sheaf
