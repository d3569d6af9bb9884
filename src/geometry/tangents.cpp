#include <sheaf/geometry/processing.hpp>

#include "core/large_array.hpp"
#include "core/text.hpp"
#include "geometry/corners.hpp"
#include "geometry/vertex_splitter.hpp"

// This follows the rules of MikkTSpace, against which normal maps are baked: vertices that agree in position, normal
// and UV are one; each face's tangent is projected on to the vertex's normal plane, scaled to unit length and weighted
// by the corner's angle in that plane; and faces whose UVs are mirrored are summed apart from the others.
namespace sheaf {
namespace {

enum class Handedness : std::uint8_t { Right, Left, Unknown };

glm::dvec3 project(const glm::dvec3& vector, const glm::dvec3& normal) {
    return vector - normal * glm::dot(normal, vector);
}

glm::dvec3 unitNormal(const MeshData& mesh, std::uint32_t vertex) {
    return direction(mesh.normals[vertex]).value_or(glm::dvec3(0, 1, 0));
}

/// For vertices whose faces have no extent in UV space.
glm::dvec3 anyTangent(const glm::dvec3& normal) {
    return glm::normalize(project(std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, -1), normal));
}

struct TangentSums {
    /// For each class of vertices, one sum for each handedness.
    std::vector<std::array<glm::vec3, 2>> ofClass;
    std::vector<Handedness> ofCorner;
};

TangentSums sumTangents(const MeshData& mesh, std::span<const glm::vec2> uvs, const VertexClasses& classes) {
    TangentSums sums{largeArray(classes.firstVertex.size(), std::array{glm::vec3(0), glm::vec3(0)}),
                     largeArray(mesh.indices.size(), Handedness::Unknown)};
    const auto edge = [&](std::uint32_t from, std::uint32_t to) {
        return glm::dvec3(mesh.positions[mesh.indices[to]]) - glm::dvec3(mesh.positions[mesh.indices[from]]);
    };
    std::vector<glm::vec3> normals;
    reserveLarge(normals, mesh.normals.size());
    for (std::uint32_t vertex = 0; vertex < mesh.normals.size(); ++vertex)
        normals.emplace_back(unitNormal(mesh, vertex));

    for (std::uint32_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::dvec2 origin = uvs[mesh.indices[first]];
        const glm::dvec2 uv1 = glm::dvec2(uvs[mesh.indices[first + 1]]) - origin;
        const glm::dvec2 uv2 = glm::dvec2(uvs[mesh.indices[first + 2]]) - origin;
        const double uvArea = uv1.x * uv2.y - uv1.y * uv2.x;
        if (!std::isnormal(uvArea)) continue;
        const glm::dvec3 edge1 = edge(first, first + 1), edge2 = edge(first, first + 2);
        const glm::dvec3 towardsU = (edge1 * uv2.y - edge2 * uv1.y) * std::copysign(1.0, uvArea);
        const glm::dvec3 faceNormal = glm::cross(edge1, edge2);

        for (std::uint32_t corner = first; corner < first + 3; ++corner) {
            const glm::dvec3 normal = normals[mesh.indices[corner]];
            const double projectedArea = glm::dot(faceNormal, normal);
            const auto tangent = direction(project(towardsU, normal));
            if (!tangent || projectedArea == 0) continue;
            const double cosine =
                glm::dot(project(edge(corner, nextCorner(corner)), normal), edge(corner, previousCorner(corner)));
            const Handedness handedness = (uvArea > 0) == (projectedArea > 0) ? Handedness::Right : Handedness::Left;
            sums.ofCorner[corner] = handedness;
            sums.ofClass[classes.classOf[mesh.indices[corner]]][static_cast<std::size_t>(handedness)] +=
                *tangent * cornerAngle(std::abs(projectedArea), cosine);
        }
    }
    return sums;
}

} // namespace

void generateTangents(MeshData& mesh, int uvSet) {
    validate(mesh);
    if (uvSet != 0 && uvSet != 1) fail(ErrorCode::InvalidArgument, "there is no UV set ", uvSet, "; there are 0 and 1");
    if (mesh.primitive != Primitive::Triangles || mesh.normals.size() != mesh.positions.size() ||
        mesh.uvs[uvSet].size() != mesh.positions.size())
        fail(ErrorCode::InvalidArgument, "tangents can be generated only for triangles with normals and UV set ",
             uvSet);

    const std::array<Attribute, 2> identity{mesh.normals, mesh.uvs[uvSet]};
    const VertexClasses classes = classifyVertices(mesh, identity);
    const TangentSums sums = sumTangents(mesh, mesh.uvs[uvSet], classes);
    const auto tangentOf = [&](std::uint32_t vertex, Handedness handedness) {
        const glm::dvec3 normal = unitNormal(mesh, vertex);
        const glm::dvec3 sum =
            project(sums.ofClass[classes.classOf[vertex]][static_cast<std::size_t>(handedness)], normal);
        // What is left of tangents that cancel out is rounding error.
        return glm::vec4(glm::dot(sum, sum) > 1e-12 ? glm::normalize(sum) : anyTangent(normal),
                         handedness == Handedness::Left ? -1 : 1);
    };

    // A `w` of 0 marks a vertex that has no tangent yet.
    mesh.tangents = largeArray(mesh.positions.size(), glm::vec4(0));
    VertexSplitter<glm::vec4> splitter(mesh, mesh.tangents);
    for (const Handedness handedness : {Handedness::Right, Handedness::Left})
        for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner)
            if (sums.ofCorner[corner] == handedness)
                splitter.set(0, corner, static_cast<std::uint32_t>(handedness),
                             [&] { return tangentOf(mesh.indices[corner], handedness); });
    // Vertices of degenerate faces alone take the tangent of an equal vertex, if there is one.
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (mesh.tangents[vertex].w != 0) continue;
        const auto& [right, left] = sums.ofClass[classes.classOf[vertex]];
        const bool isLeft = right == glm::vec3(0) && left != glm::vec3(0);
        mesh.tangents[vertex] = tangentOf(vertex, isLeft ? Handedness::Left : Handedness::Right);
    }
    splitter.apply();
}

} // namespace sheaf
