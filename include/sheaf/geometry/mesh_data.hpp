#pragma once

#include <sheaf/core/math.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sheaf {

/// What a mesh's indices list. Loaders unroll strips, fans, loops and polygons into these.
enum class Primitive { Points, Lines, Triangles };

/// How many indices make one primitive.
[[nodiscard]] constexpr std::uint32_t cornerCount(Primitive primitive) {
    return static_cast<std::uint32_t>(primitive) + 1;
}

/// Four joints of a skin that move a vertex, and their weights.
struct JointInfluence {
    glm::u16vec4 joints{0}; ///< Positions in the skin's list.
    glm::vec4 weights{0};   ///< One for each joint.
};

/// Offsets that are added to the vertices in proportion to a weight. Each array is empty or has one per vertex.
struct MorphTarget {
    std::string name;                 ///< May be empty.
    std::vector<glm::vec3> positions; ///< Offsets, one for each vertex.
    std::vector<glm::vec3> normals;   ///< Offsets, or empty.
    std::vector<glm::vec3> tangents;  ///< Offsets, or empty.
};

/// Geometry as plain arrays. Each vertex array but `positions` is empty or has one element per position.
struct MeshData {
    std::vector<glm::vec3> positions; ///< One for each vertex.
    std::vector<glm::vec3> normals;   ///< Of unit length, or empty.
    /// Towards growing U; `w` is 1 or -1, and `cross(normal, tangent) * w` points towards growing V.
    std::vector<glm::vec4> tangents;
    /// Two sets. V points up: (0, 0) is an image's bottom left corner.
    std::array<std::vector<glm::vec2>, 2> uvs;
    /// Linear, with straight alpha. They multiply the material's colour.
    std::vector<glm::vec4> colors;
    /// One array for every four joints that can move a vertex.
    std::vector<std::vector<JointInfluence>> influences;
    std::vector<MorphTarget> morphTargets; ///< Weighted by the node that shows the mesh.

    /// Always present. The front of a triangle is the side from which it winds anticlockwise.
    std::vector<std::uint32_t> indices;
    Primitive primitive = Primitive::Triangles; ///< What `indices` make.
};

} // namespace sheaf
