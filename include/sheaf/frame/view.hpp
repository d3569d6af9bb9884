#pragma once

#include <sheaf/core/transform.hpp>
#include <sheaf/resource/lens.hpp>
#include <sheaf/resource/light.hpp>

#include <cstdint>

namespace sheaf {

/// Where a picture is taken from.
struct View {
    /// Looks along its -Z axis, with +Y up. Scale is ignored.
    Transform transform;
    Lens lens;
    /// Shows the instances that share a bit with this.
    std::uint32_t layers = ~0U;
};

/// A light in the world.
struct PlacedLight {
    Light light;
    glm::dvec3 position{0};
    /// The way that it shines, of any length.
    glm::vec3 direction{0, -1, 0};
};

} // namespace sheaf
