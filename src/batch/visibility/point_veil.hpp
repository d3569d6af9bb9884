#pragma once

#include "geometry/point_tree.hpp"

#include <sheaf/batch/draw_list.hpp>
#include <sheaf/core/transform.hpp>

#include <vector>

namespace sheaf {

/// Knows how far one can see into a cloud that fills a volume, as smoke does. No single point hides much, but few lines
/// of sight get past many.
///
/// It has a grid of rays, a few pixels apart. Each counts the points that it should expect to have met in the nodes
/// that have been added so far, which must come from front to back.
class PointVeil {
public:
    /// The least radius of a point in metres: `atOneMeter` for each metre of depth, but no less than `anywhere`.
    struct Radius {
        float atOneMeter, anywhere;
    };

    /// Starts on another instance. `pixels` is the size of the picture, in the units of `pointSize`.
    void begin(const Viewpoint& viewpoint, const Transform& world, const glm::vec2& pixels, Radius radius);
    /// Fills the node's box with `density` points for each unit of the mesh's volume.
    void add(const PointTree::Node& node, float density);
    /// Whether hardly a line of sight reaches the node's box.
    [[nodiscard]] bool hides(const PointTree::Node& node) const;

private:
    /// The rays from `low` up to but not including `high`.
    struct Rays {
        glm::ivec2 low, high;
    };
    /// The depths at which a ray enters and leaves a box. It misses unless `from < to`.
    struct Passage {
        float from, to;
    };

    /// Those that may meet the node's box.
    [[nodiscard]] Rays raysAround(const PointTree::Node& node) const;
    [[nodiscard]] Passage passage(int x, int y, const PointTree::Node& node) const;
    void count(const Rays& rays, float met);

    CameraView camera_;
    Radius radius_{};
    /// Between the mesh's coordinates and the camera's axes, with depth for Z.
    glm::mat3 toView_{1}, toMesh_{1};
    glm::vec3 offset_{0};
    glm::ivec2 size_{0};
    /// From one ray to the next, in the units of the camera's corners.
    glm::vec2 step_{0};
    /// For each ray. It is all 0 outside `touched_`.
    std::vector<float> pointsMet_;
    Rays touched_{};
};

} // namespace sheaf
