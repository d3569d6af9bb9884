#pragma once

#include <sheaf/geometry/mesh_data.hpp>

namespace sheaf {

/// A place on a triangle, line or point of a mesh, in the numbers of your own `MeshData`.
struct MeshPoint {
    Primitive kind = Primitive::Triangles; ///< What the mesh is made of.
    /// Counted from the start of the mesh, not of the part: its indices start at `index * cornerCount(kind)`.
    std::uint32_t index = 0;
    /// Its corners, as positions in the vertex arrays. A line or a point repeats its last.
    glm::uvec3 vertices{0};
    /// The weight of each of `vertices`. They add up to 1, and a repeat has 0.
    glm::vec3 barycentrics{1, 0, 0};
    /// Of the first set, before any texture's transform. Zero if the mesh has none.
    glm::vec2 uv{0};

    /// The value at this place of an array that has one for each vertex, such as the mesh's colours.
    template <class Values>
    [[nodiscard]] auto interpolate(const Values& values) const {
        return values[vertices.x] * barycentrics.x + values[vertices.y] * barycentrics.y +
               values[vertices.z] * barycentrics.z;
    }
};

} // namespace sheaf
