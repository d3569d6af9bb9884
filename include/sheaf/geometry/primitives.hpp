#pragma once

#include <sheaf/export.hpp>
#include <sheaf/geometry/mesh_data.hpp>

// Simple shapes, with normals, UVs and tangents. Each but the plane is centred on the origin.
namespace sheaf {

/// A flat rectangle.
struct PlaneShape {
    /// Of any length. Seen from the front, V grows upwards, or towards -Z on a floor.
    glm::vec3 normal{0, 1, 0};
    /// From the origin to its centre, along the normal.
    float distance = 0;
    glm::vec2 size{1}; ///< In metres.
    /// How many times a texture repeats across it.
    glm::vec2 tiling{1};
};

/// A rectangle of two triangles.
[[nodiscard]] SHEAF_API MeshData makePlane(const PlaneShape& shape = {});
/// Each face shows the whole texture.
[[nodiscard]] SHEAF_API MeshData makeBox(const glm::vec3& size = glm::vec3(1));
/// With its poles on the Y axis and `segments` around it.
[[nodiscard]] SHEAF_API MeshData makeSphere(float radius = 0.5f, int segments = 48);
/// Along the Y axis, closed at both ends.
[[nodiscard]] SHEAF_API MeshData makeCylinder(float radius = 0.5f, float height = 1, int segments = 48);
/// With its tip towards +Y.
[[nodiscard]] SHEAF_API MeshData makeCone(float radius = 0.5f, float height = 1, int segments = 48);

} // namespace sheaf
