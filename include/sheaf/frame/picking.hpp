#pragma once

#include <sheaf/batch/instance.hpp>
#include <sheaf/geometry/mesh_point.hpp>

#include <optional>

namespace sheaf {

/// How far around its pixel a pick looks.
struct PickOptions {
    /// In pixels of the picture, at most 256. The nearest pixel within it that shows anything wins.
    float radius = 0;
    /// Within the radius, a point wins over a line and a line over a triangle, even where that is nearer.
    bool prefersPointsAndLines = false;
};

/// What a pixel shows.
struct SurfacePoint {
    Identity identity;      ///< Of the instance.
    glm::dvec3 position{0}; ///< In the world.
    glm::vec3 normal{0};    ///< In the world, of unit length.
    /// Metres along the view axis.
    double depth = 0;
    /// The triangle, line or point. None on a section's cap, and where an effect displaces vertices.
    std::optional<MeshPoint> primitive;
};

/// What a rectangle selects.
enum class BoxRule {
    Visible,  ///< What shows in at least one of its pixels.
    Touching, ///< What reaches into it, hidden or not.
    Inside,   ///< What lies wholly within it, hidden or not.
};

/// A rectangle of pixels to select with, such as from where a drag began to where it is now.
struct SelectionBox {
    glm::ivec2 from{0};              ///< The pixel in any corner, counted from the picture's top left.
    glm::ivec2 to{0};                ///< The pixel in the opposite corner. Both are part of it.
    BoxRule rule = BoxRule::Visible; ///< What it selects.
};

} // namespace sheaf
