#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/frame/view.hpp>

namespace sheaf {

/// The side from which `Camera::framing` looks, and through what.
struct Framing {
    /// About +Y: 0 looks from +Z, and 90 from +X.
    double azimuthDegrees = 35;
    /// Above the horizon.
    double elevationDegrees = 22;
    /// An orthographic lens gets its height from the bounds.
    Lens lens;
    /// The picture's width over its height, for the closest fit. 0 fits a picture of any shape.
    double aspect = 0;
    /// The share of the picture that stays free at each edge.
    double margin = 0.04;
};

/// A view, with handy ways to place one.
struct SHEAF_API Camera : View {
    [[nodiscard]] static Camera lookingAt(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens = {});
    /// Looks at the centre of `bounds`, from as close as shows all of it.
    [[nodiscard]] static Camera framing(const Bounds& bounds, const Framing& framing = {});
};

} // namespace sheaf
