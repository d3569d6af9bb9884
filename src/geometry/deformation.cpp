#include <sheaf/geometry/deformation.hpp>

#include <algorithm>

namespace sheaf {
namespace {

glm::mat4x3 blendJoints(const MeshData& mesh, std::size_t vertex, std::span<const glm::mat4x3> joints) {
    glm::mat4x3 sum(0);
    float total = 0;
    for (const std::vector<JointInfluence>& set : mesh.influences) {
        for (int i = 0; i < 4; ++i) {
            const float weight = set[vertex].weights[i];
            if (weight <= 0 || set[vertex].joints[i] >= joints.size()) continue;
            sum += joints[set[vertex].joints[i]] * weight;
            total += weight;
        }
    }
    return total > 0 ? sum / total : glm::mat4x3(1);
}

glm::vec3 morphed(glm::vec3 value, const MeshData& mesh, std::vector<glm::vec3> MorphTarget::* offsets,
                  std::size_t vertex, std::span<const float> weights) {
    for (std::size_t i = 0; i < std::min(weights.size(), mesh.morphTargets.size()); ++i)
        if (const auto& array = mesh.morphTargets[i].*offsets; weights[i] != 0 && !array.empty())
            value += weights[i] * array[vertex];
    return value;
}

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
    return glm::dot(vector, vector) > 0 ? glm::normalize(vector) : fallback;
}

} // namespace

std::vector<glm::vec3> deformedPositions(const MeshData& mesh, const Deformation& deformation) {
    std::vector<glm::vec3> positions = mesh.positions;
    for (std::size_t i = 0; i < positions.size(); ++i)
        positions[i] = blendJoints(mesh, i, deformation.joints) *
                       glm::vec4(morphed(positions[i], mesh, &MorphTarget::positions, i, deformation.morphWeights), 1);
    return positions;
}

MeshData deformed(const MeshData& mesh, const Deformation& deformation) {
    MeshData result{.positions = deformedPositions(mesh, deformation),
                    .normals = mesh.normals,
                    .tangents = mesh.tangents,
                    .uvs = mesh.uvs,
                    .colors = mesh.colors,
                    .indices = mesh.indices,
                    .primitive = mesh.primitive};
    for (std::size_t i = 0; i < result.normals.size(); ++i) {
        const glm::mat3 basis(blendJoints(mesh, i, deformation.joints));
        const glm::mat3 cofactors(glm::cross(basis[1], basis[2]), glm::cross(basis[2], basis[0]),
                                  glm::cross(basis[0], basis[1]));
        const float handedness = glm::dot(cofactors[0], basis[0]) < 0 ? -1 : 1;
        const auto weights = deformation.morphWeights;
        glm::vec3& normal = result.normals[i];
        normal = unitOr(handedness * (cofactors * morphed(normal, mesh, &MorphTarget::normals, i, weights)), normal);
        if (result.tangents.empty()) continue;
        glm::vec4& tangent = result.tangents[i];
        tangent = {unitOr(basis * morphed(tangent, mesh, &MorphTarget::tangents, i, weights), tangent),
                   tangent.w * handedness};
    }
    return result;
}

} // namespace sheaf
