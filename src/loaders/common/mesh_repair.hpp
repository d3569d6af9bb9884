#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/resource/load_context.hpp>

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

// What the loaders of formats with no strict specification do to the geometry that they read.
namespace sheaf {

/// Whether no component is infinite or NaN.
template <glm::length_t Length, class T>
[[nodiscard]] bool allFinite(const glm::vec<Length, T>& vector) {
    return vector * T(0) == glm::vec<Length, T>(0);
}

/// The point from which to measure positions within `bounds` so that floats can hold them: their centre for a model
/// in map coordinates, and otherwise zero.
[[nodiscard]] glm::dvec3 localOrigin(const Bounds& bounds);

/// Makes `positions` relative to their `localOrigin`, and returns it.
glm::dvec3 recenter(std::vector<glm::vec3>& positions);

/// Fills `positions` with `precise` relative to its `localOrigin`, and returns that.
glm::dvec3 narrow(std::span<const glm::dvec3> precise, std::vector<glm::vec3>& positions);

/// Turns sRGB vertex colours, which files give from 0 to 1, 255 or 65535, into linear ones. Alpha that is 0 throughout
/// is unused, and becomes 1. `wholeNumbers` rules the first range out.
void decodeColors(std::span<glm::vec4> colors, bool wholeNumbers = false);

/// Leaves out, with a warning, the primitives that touch a position that is not finite. Scanners mark gaps so.
void dropNonFinite(MeshData& mesh, LoadContext& context);

/// Makes normals unit length, replaces those that are zero or not finite, and zeroes UVs that are not finite.
void repairAttributes(MeshData& mesh);

/// Turns over the triangles that wind against all three of their normals, which would be lit from behind.
void windWithNormals(MeshData& mesh);

/// Throws if a mesh may not have `count` vertices or indices.
void checkMeshSize(std::uint64_t count, const LoadContext& context);

/// Where each node stands in the model, at rest.
[[nodiscard]] std::vector<Transform> placeNodes(const ModelData& model);

/// Appends a node that draws `parts`, whose positions are measured from `origin`.
void addGeometryNode(ModelData& model, std::string_view name, const glm::dvec3& origin, std::vector<MeshPart> parts);

} // namespace sheaf
