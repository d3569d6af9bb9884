#pragma once

#include "frame/environment/panorama.hpp"

#include <optional>

namespace sheaf {

/// An even disc of light in an environment.
struct Sun {
    glm::vec3 direction;   ///< Towards it, of unit length, in the environment's own axes.
    glm::vec3 illuminance; ///< In lux, on a surface that faces it.
    float diameter;        ///< In radians.
};

/// If a small source gives a good part of all the light, dims it to the sky around it and returns what that took away.
[[nodiscard]] std::optional<Sun> takeSun(Panorama& panorama);

} // namespace sheaf
