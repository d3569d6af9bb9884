#include "loaders/assimp/scene_import.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/triangulator.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/geometry/processing.hpp>

#include <algorithm>
#include <numeric>

namespace sheaf {
namespace {

MeshData readVertices(const aiMesh& mesh, const MaterialBinding& binding, const FormatTraits& traits) {
    MeshData data;
    const unsigned count = mesh.mNumVertices;
    for (const aiVector3D& position : items(mesh.mVertices, count)) data.positions.push_back(toGlm(position));
    for (const aiVector3D& normal : items(mesh.mNormals, traits.ignoresNormals ? 0 : count))
        data.normals.push_back(toGlm(normal));

    // Files number their channels as they please, so one that is absent means the first that is there.
    const auto* anyChannel =
        std::ranges::find_if(mesh.mTextureCoords, [](const aiVector3D* uvs) { return uvs != nullptr; });
    for (std::size_t set = 0; set < 2 && anyChannel != std::end(mesh.mTextureCoords); ++set) {
        const unsigned channel = binding.uvChannels[set];
        const bool exists = mesh.HasTextureCoords(channel);
        if (!exists && set == 1 && !binding.usesSecondUvSet) continue;
        for (const aiVector3D& uv : items(exists ? mesh.mTextureCoords[channel] : *anyChannel, count))
            data.uvs[set].emplace_back(uv.x, uv.y);
    }

    for (const aiColor4D& color : items(mesh.mColors[0], count))
        data.colors.emplace_back(color.r, color.g, color.b, color.a);
    if (!traits.linearVertexColors) decodeColors(data.colors);
    // Exporters write a layer that was never painted as black.
    if (std::ranges::all_of(data.colors, [](const glm::vec4& color) { return glm::vec3(color) == glm::vec3(0); }))
        data.colors.clear();
    return data;
}

/// The arrays hold the pose in which the mesh was bound, which may lie anywhere and at any scale.
void poseByBones(MeshData& data, const aiMesh& mesh, const NodeTree& tree, const Transform& meshWorld) {
    const Transform worldToMesh = meshWorld.inverse();
    if (!worldToMesh.isFinite()) return;
    std::vector<glm::mat4> blends(data.positions.size(), glm::mat4(0));
    for (const aiBone* bone : items(mesh.mBones, mesh.mNumBones)) {
        const auto node = bone ? tree.firstWithName.find(bone->mName.C_Str()) : tree.firstWithName.end();
        if (node == tree.firstWithName.end()) continue;
        const Transform motion = worldToMesh * tree.worlds[node->second] * toTransform(bone->mOffsetMatrix);
        if (!motion.isFinite()) continue;
        const glm::mat4 matrix(motion.matrix());
        for (const aiVertexWeight& weight : items(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < blends.size() && weight.mWeight > 0)
                blends[weight.mVertexId] += matrix * static_cast<float>(weight.mWeight);
    }
    for (std::size_t i = 0; i < blends.size(); ++i) {
        const float totalWeight = blends[i][3][3];
        if (totalWeight == 0) continue;
        data.positions[i] = blends[i] * glm::vec4(data.positions[i], 1) / totalWeight;
        if (!data.normals.empty()) data.normals[i] = glm::mat3(blends[i]) * data.normals[i];
    }
}

/// The indices of the points, of the lines and of the triangles.
std::array<std::vector<std::uint32_t>, 3> readFaces(const aiMesh& mesh, std::span<const glm::vec3> positions) {
    std::array<std::vector<std::uint32_t>, 3> indices;
    for (const aiFace& face : items(mesh.mFaces, mesh.mNumFaces)) {
        const auto corners = items(face.mIndices, face.mNumIndices);
        for (const unsigned corner : corners)
            if (corner >= positions.size())
                fail(ErrorCode::InvalidData, "a face of mesh \"", toName(mesh.mName), "\" names vertex ", corner,
                     " but there are ", positions.size());
        if (corners.size() >= 3)
            triangulate(positions, corners, indices[2]);
        else
            for (const unsigned corner : corners) indices[corners.size() - 1].push_back(corner);
    }
    if (!mesh.HasFaces()) {
        indices[0].resize(positions.size());
        std::iota(indices[0].begin(), indices[0].end(), 0);
    }
    return indices;
}

ImportedMesh importMesh(const aiMesh& mesh, const MaterialBinding& binding, const SceneImport& import,
                        const NodeTree& tree, const Transform& world) {
    checkMeshSize(mesh.mNumVertices, import.context);
    if (!mesh.HasPositions()) return {};
    MeshData vertices = readVertices(mesh, binding, import.traits);
    if (mesh.HasBones() && !import.traits.ignoresBones) poseByBones(vertices, mesh, tree, world);
    ImportedMesh result{.origin = recenter(vertices.positions)};

    auto indices = readFaces(mesh, vertices.positions);
    for (const Primitive primitive : {Primitive::Triangles, Primitive::Lines, Primitive::Points}) {
        auto& list = indices[static_cast<std::size_t>(primitive)];
        if (list.empty()) continue;
        checkMeshSize(list.size(), import.context);
        MeshData data = vertices;
        data.primitive = primitive;
        data.indices = std::move(list);
        dropNonFinite(data, import.context);
        repairAttributes(data);
        if (!import.traits.cullsBackFaces) windWithNormals(data);
        weld(data); // Most importers give every corner a vertex of its own.
        if (!data.indices.empty()) result.parts.push_back({std::make_shared<Mesh>(std::move(data)), binding.material});
    }
    return result;
}

} // namespace

std::vector<ImportedMesh> importMeshes(const SceneImport& import, const NodeTree& tree) {
    const auto meshes = items(import.scene.mMeshes, import.scene.mNumMeshes);
    std::vector<const Transform*> firstWorld(meshes.size());
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        for (const unsigned mesh : items(tree.sources[node]->mMeshes, tree.sources[node]->mNumMeshes)) {
            if (mesh >= meshes.size() || !meshes[mesh])
                fail(ErrorCode::InvalidData, "node \"", tree.nodes[node].name, "\" names mesh ", mesh,
                     ", which is missing");
            if (!firstWorld[mesh]) firstWorld[mesh] = &tree.worlds[node];
        }
    }

    const std::vector<MaterialBinding> bindings = importMaterials(import);
    std::vector<ImportedMesh> imported(meshes.size());
    parallelFor(meshes.size(), [&](std::size_t i) {
        if (firstWorld[i]) imported[i] = importMesh(*meshes[i], bindings[i], import, tree, *firstWorld[i]);
    });
    return imported;
}

} // namespace sheaf
