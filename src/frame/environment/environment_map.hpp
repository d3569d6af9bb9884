#pragma once

#include "frame/environment/cube_map.hpp"
#include "frame/environment/sun.hpp"

#include <sheaf/resource/image.hpp>

// Light from all around, prepared on the CPU: that needs no shader to compile and no float target to draw into.
namespace sheaf {

/// An environment as sheaf/lighting/environment_map.glsl reads it.
struct EnvironmentMap {
    /// `quality` scales the samples taken for each texel.
    EnvironmentMap(CubeMap radiance, int quality);

    /// From a mirror's reflection down to that of the roughest surface, which is also what a matte one gets.
    std::vector<CubeMap> levels;
};

/// All the light of an environment.
struct EnvironmentLight {
    EnvironmentMap map; ///< Without the sun.
    std::optional<Sun> sun;
};

/// `image` is equirectangular.
[[nodiscard]] EnvironmentLight prepareImage(const Image& image, bool findsSun);
/// Soft boxes in a grey room. In studio.cpp.
[[nodiscard]] EnvironmentMap prepareStudio();

/// The table that `directionalAlbedo` reads in sheaf/lighting/brdf.glsl. In brdf_table.cpp.
constexpr int brdfTableSize = 32;
[[nodiscard]] std::vector<glm::vec4> integrateBrdfTable();

} // namespace sheaf
