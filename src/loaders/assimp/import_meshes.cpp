#include "loaders/assimp/map_coordinates.hpp"
#include "loaders/assimp/scene_import.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/triangulator.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/geometry/deformation.hpp>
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

/// Turns Assimp's weights by bone into weights by vertex.
Skin readBones(MeshData& data, const aiMesh& mesh, const NodeTree& tree, LoadContext& context) {
    Skin skin;
    std::vector<std::uint32_t> counts(data.positions.size());
    std::vector<float> totals(data.positions.size());
    for (const aiBone* bone : items(mesh.mBones, std::min<unsigned>(mesh.mNumBones, UINT16_MAX))) {
        const auto node = bone ? tree.firstWithName.find(bone->mName.C_Str()) : tree.firstWithName.end();
        if (bone && node == tree.firstWithName.end())
            context.warn(concat("bone \"", toName(bone->mName), "\" has no node, so its weights are left out"));
        if (node == tree.firstWithName.end() || !toTransform(bone->mOffsetMatrix).isFinite()) continue;
        for (const aiVertexWeight& weight : items(bone->mWeights, bone->mNumWeights)) {
            if (weight.mVertexId >= counts.size() || !std::isnormal(weight.mWeight) || weight.mWeight < 0) continue;
            const std::uint32_t place = counts[weight.mVertexId]++;
            if (place / 4 == data.influences.size()) data.influences.emplace_back(counts.size());
            JointInfluence& influence = data.influences[place / 4][weight.mVertexId];
            influence.joints[static_cast<int>(place % 4)] = static_cast<std::uint16_t>(skin.joints.size());
            totals[weight.mVertexId] += influence.weights[static_cast<int>(place % 4)] = weight.mWeight;
        }
        skin.joints.push_back({node->second, toTransform(bone->mOffsetMatrix)});
    }
    for (std::vector<JointInfluence>& set : data.influences)
        for (std::size_t i = 0; i < set.size(); ++i)
            if (totals[i] > 0) set[i].weights /= totals[i];
    return data.influences.empty() ? Skin() : skin;
}

/// Assimp gives each target as a whole mesh. Returns their weights at rest.
std::vector<float> readMorphTargets(MeshData& data, const aiMesh& mesh) {
    const auto offsets = [](std::span<const aiVector3D> target, const std::vector<glm::vec3>& base) {
        std::vector<glm::vec3> result;
        for (std::size_t i = 0; target.size() == base.size() && i < base.size(); ++i) {
            const glm::vec3 offset = toGlm(target[i]) - base[i];
            result.push_back(allFinite(offset) ? offset : glm::vec3(0));
        }
        return result;
    };
    for (const aiAnimMesh* target : items(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        MorphTarget& added = data.morphTargets.emplace_back();
        if (target)
            added = {toName(target->mName), offsets(items(target->mVertices, target->mNumVertices), data.positions),
                     offsets(items(target->mNormals, target->mNumVertices), data.normals)};
    }
    // Its `mWeight` is a target's full weight in some formats, not the one at rest.
    return std::vector<float>(data.morphTargets.size());
}

/// The indices of the points, of the lines and of the triangles.
std::array<std::vector<std::uint32_t>, 3> readFaces(const aiMesh& mesh, std::span<const glm::vec3> positions,
                                                    LoadContext& context) {
    std::array<std::vector<std::uint32_t>, 3> indices;
    const std::string name = toName(mesh.mName);
    RoundingCheck rounding;
    for (const aiFace& face : items(mesh.mFaces, mesh.mNumFaces)) {
        const auto corners = items(face.mIndices, face.mNumIndices);
        for (const unsigned corner : corners)
            if (corner >= positions.size())
                fail(ErrorCode::InvalidData, "a face of mesh \"", name, "\" names vertex ", corner, " but there are ",
                     positions.size());
        rounding.addFace(positions, corners);
        if (corners.size() >= 3)
            triangulate(positions, corners, indices[2], name, context);
        else
            for (const unsigned corner : corners) indices[corners.size() - 1].push_back(corner);
    }
    rounding.report(name, context);
    if (!mesh.HasFaces()) {
        indices[0].resize(positions.size());
        std::iota(indices[0].begin(), indices[0].end(), 0);
    }
    return indices;
}

ImportedMesh importMesh(const aiMesh& mesh, const MaterialBinding& binding, const SceneImport& import,
                        const NodeTree& tree) {
    checkMeshSize(mesh.mNumVertices, import.context);
    if (!mesh.HasPositions()) return {};
    MeshData vertices = readVertices(mesh, binding, import.traits);
    ImportedMesh result{.material = binding.material, .morphWeights = readMorphTargets(vertices, mesh)};
    if (!import.traits.ignoresBones) result.skin = readBones(vertices, mesh, tree, import.context);
    auto indices = readFaces(mesh, vertices.positions, import.context);
    if (!isDeformable(vertices)) result.origin = recenter(vertices.positions);
    if (const auto moved = import.repairs.meshOrigins.find(mesh.mName.C_Str());
        moved != import.repairs.meshOrigins.end())
        result.origin += moved->second;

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
        if (!data.indices.empty()) result.parts.push_back({std::make_shared<Mesh>(std::move(data))});
    }
    return result;
}

} // namespace

std::vector<ImportedMesh> importMeshes(const SceneImport& import, const NodeTree& tree,
                                       std::span<const MaterialBinding> bindings) {
    const auto meshes = items(import.scene.mMeshes, import.scene.mNumMeshes);
    std::vector<bool> isUsed(meshes.size());
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        for (const unsigned mesh : items(tree.sources[node]->mMeshes, tree.sources[node]->mNumMeshes)) {
            if (mesh >= meshes.size() || !meshes[mesh])
                fail(ErrorCode::InvalidData, "node \"", tree.nodes[node].name, "\" names mesh ", mesh,
                     ", which is missing");
            isUsed[mesh] = true;
        }
    }

    std::vector<ImportedMesh> imported(meshes.size());
    parallelFor(meshes.size(), [&](std::size_t i) {
        if (isUsed[i]) imported[i] = importMesh(*meshes[i], bindings[i], import, tree);
    });
    return imported;
}

} // namespace sheaf
