#pragma once

namespace sheaf {

/// Whether distant things look smaller.
enum class Projection { Perspective, Orthographic };

/// How a camera at the origin, looking along -Z with +Y up, projects. The width follows from the picture's shape.
struct Lens {
    Projection projection = Projection::Perspective; ///< Chooses between `fovDegrees` and `height`.
    /// The vertical field of view of a perspective lens.
    float fovDegrees = 40;
    /// The height in metres that an orthographic lens sees.
    double height = 2;
    /// Distances to the clip planes in metres. 0 fits that plane to what is in view, every frame.
    double nearPlane = 0;
    double farPlane = 0; ///< As `nearPlane`.
    /// In a picture that is taller than it is wide, the field of view or height applies across, so nothing is cut off.
    bool fitsShorterSide = false;

    /// Compares every field.
    friend bool operator==(const Lens&, const Lens&) = default;
};

} // namespace sheaf
