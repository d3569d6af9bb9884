#pragma once

#include <sheaf/resource/geometry_object.hpp>

#include <array>

namespace sheaf {

/// The largest triangles of a part. They are its own, so whatever they hide, the part hides too.
struct Occluder {
    static constexpr std::uint16_t none = UINT16_MAX;

    struct Triangle {
        std::array<std::uint16_t, 3> corners;
        /// Across the edge from each corner to the next.
        std::array<std::uint16_t, 3> neighbours{none, none, none};
    };

    /// It is left empty if no few triangles make up much of the part.
    explicit Occluder(const MeshPart& part);

    std::vector<glm::vec3> points;
    std::vector<Triangle> triangles;
};

} // namespace sheaf
