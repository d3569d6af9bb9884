#pragma once

#include <sheaf/export.hpp>
#include <sheaf/geometry/mesh_data.hpp>

// None of these changes the number or the order of the primitives, so index ranges stay valid.
namespace sheaf {

/// Throws unless the arrays agree in length, every index names a vertex, and every position is finite.
SHEAF_API void validate(const MeshData& mesh);

/// Merges vertices that are equal in every attribute, and drops those that no index names.
SHEAF_API void weld(MeshData& mesh);

/// Replaces the normals of a triangle mesh. Faces that meet at more than `creaseDegrees` keep a sharp edge, for which
/// vertices are split; 0 gives flat shading and 180 smooths everything.
SHEAF_API void generateNormals(MeshData& mesh, float creaseDegrees = 40);

/// Replaces the tangents of a triangle mesh that has normals and the given UV set. Vertices on a mirror seam are split.
SHEAF_API void generateTangents(MeshData& mesh, int uvSet = 0);

} // namespace sheaf
