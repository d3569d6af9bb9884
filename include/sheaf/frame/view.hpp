#pragma once

#include <sheaf/core/transform.hpp>
#include <sheaf/resource/drawable.hpp>
#include <sheaf/resource/lens.hpp>
#include <sheaf/resource/light.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace sheaf {

/// The bottom left and top right corners of a picture: one metre ahead in perspective, and else anywhere.
struct Window {
    glm::dvec2 low{-1}; ///< The bottom left corner.
    glm::dvec2 high{1}; ///< The top right corner.
};

/// Where a picture is taken from.
struct SHEAF_API View {
    /// Looks along its -Z axis, with +Y up. Scale is ignored.
    Transform transform;
    Lens lens; ///< How it projects.
    /// Shows the instances that share a bit with this.
    std::uint32_t layers = ~0U;
    /// Replaces the lens's field of view or height, for a picture that is off centre or whose pixels are not square.
    std::optional<Window> window;

    /// What a picture with this width over height spans.
    [[nodiscard]] Window windowFor(double aspect) const;
    /// The rotation in `transform`.
    [[nodiscard]] glm::mat3 orientation() const;
};

/// A light in the world.
struct PlacedLight {
    Light light;            ///< Its kind, colour and strength.
    glm::dvec3 position{0}; ///< For a point or spot light.
    /// The way that it shines, of any length.
    glm::vec3 direction{0, -1, 0};
    /// For a rectangle: the way that its height runs. It need not be square to `direction`.
    glm::vec3 up{0, 0, -1};

    /// Compares every field.
    friend bool operator==(const PlacedLight&, const PlacedLight&) = default;
};

/// A drawable in the world.
struct PlacedDrawable {
    std::shared_ptr<const Drawable> drawable; ///< Never null.
    Transform transform;                      ///< From its own coordinates to the world.
    glm::vec4 tint{1};                        ///< Multiplies its colour and alpha.
    std::uint32_t layers = 1;                 ///< It shows in views that share a bit with this.
};

} // namespace sheaf
