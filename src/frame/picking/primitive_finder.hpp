#pragma once

#include "frame/picking/drawn_shape.hpp"

#include <sheaf/frame/picking.hpp>

namespace sheaf {

/// Finds the triangle, line or point that was drawn in a pixel, which OpenGL ES 3.0 does not tell a shader. It is the
/// one that comes nearest to the pixel's centre at the depth that was drawn there.
class PrimitiveFinder {
public:
    /// What the device says of the pixel.
    struct Clue {
        double depth;
        Primitive kind;
        /// For a point: its vertex, as the device counts them.
        std::uint32_t vertex;
    };
    struct Found {
        MeshPoint point;
        /// In the world.
        glm::dvec3 position;
    };

    /// `pixel` is the part of the camera's view that the pixel sees.
    PrimitiveFinder(const Frustum& pixel, const Clue& clue) : pixel_(pixel), clue_(clue) {}

    /// Call it for each instance that the pixel may show.
    void consider(const ListedInstance& instance);
    [[nodiscard]] const std::optional<Found>& found() const { return found_; }

private:
    Frustum pixel_;
    Clue clue_;
    std::optional<Found> found_;
    /// By how many pixels that misses.
    double leastMiss_ = std::numeric_limits<double>::max();
};

} // namespace sheaf
