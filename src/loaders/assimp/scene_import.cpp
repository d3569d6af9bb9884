#include "loaders/assimp/scene_import.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

namespace sheaf {
namespace {

/// Assimp spells an FBX node's pivots and offsets out as a chain of nodes above it.
bool isPivotHelper(const aiNode& node) {
    return node.mParent && node.mNumMeshes == 0 &&
           std::string_view(node.mName.C_Str()).find("_$AssimpFbx$") != std::string_view::npos;
}

NodeTree readTree(const SceneImport& import) {
    struct Visit {
        const aiNode* node;
        ModelIndex parent;
        Transform transform;
    };
    const aiNode* root = import.scene.mRootNode;
    std::vector<Visit> pending{{root, {}, import.traits.root.value_or(toTransform(root->mTransformation))}};
    NodeTree tree;
    for (std::uint64_t visited = 1; !pending.empty(); ++visited) {
        if (visited > import.context.limits().nodes)
            fail(ErrorCode::LimitExceeded, "has more than ", import.context.limits().nodes,
                 " nodes; raise Limits::nodes");
        auto [node, parent, transform] = pending.back();
        pending.pop_back();
        if (!transform.isFinite()) {
            import.context.warn(
                concat("the transform of node \"", toName(node->mName), "\" is not finite and is ignored"));
            transform = {};
        }
        if (!isPivotHelper(*node)) {
            const auto index = static_cast<std::uint32_t>(tree.nodes.size());
            tree.nodes.push_back({.name = toName(node->mName), .parent = parent, .transform = transform});
            tree.sources.push_back(node);
            tree.worlds.push_back(parent ? tree.worlds[*parent] * transform : transform);
            tree.firstWithName.try_emplace(node->mName.C_Str(), index);
            parent = index;
            transform = {};
        }
        const auto children = items(node->mChildren, node->mNumChildren);
        for (std::size_t i = children.size(); i-- > 0;)
            if (children[i])
                pending.push_back({children[i], parent, transform * toTransform(children[i]->mTransformation)});
    }
    return tree;
}

/// Nodes with the same meshes share a geometry. A mesh that was recentred hangs from a child at its origin.
void attachMeshes(const NodeTree& tree, std::span<const ImportedMesh> meshes, ModelData& model) {
    std::map<std::vector<unsigned>, std::uint32_t> known;
    const auto geometryOf = [&](const std::vector<unsigned>& list, const std::string& name) {
        const auto [entry, isNew] = known.try_emplace(list, static_cast<std::uint32_t>(model.geometries.size()));
        if (isNew) {
            auto& parts = model.geometries.emplace_back(GeometryObject{name}).parts;
            for (const unsigned mesh : list)
                parts.insert(parts.end(), meshes[mesh].parts.begin(), meshes[mesh].parts.end());
        }
        return entry->second;
    };
    for (std::uint32_t node = 0; node < tree.nodes.size(); ++node) {
        const std::string& name = tree.nodes[node].name;
        std::vector<unsigned> own;
        for (const unsigned mesh : items(tree.sources[node]->mMeshes, tree.sources[node]->mNumMeshes)) {
            if (meshes[mesh].parts.empty()) continue;
            if (meshes[mesh].origin == glm::dvec3(0))
                own.push_back(mesh);
            else
                model.nodes.push_back({name, node, Transform::at(meshes[mesh].origin), geometryOf({mesh}, name)});
        }
        if (!own.empty()) model.nodes[node].geometry = geometryOf(own, name);
    }
}

} // namespace

ModelData importScene(const SceneImport& import) {
    const NodeTree tree = readTree(import);
    ModelData model{.nodes = tree.nodes};
    attachMeshes(tree, importMeshes(import, tree), model);
    importLightsAndCameras(import, tree, model);

    for (const auto& [key, name] :
         {std::pair{AI_METADATA_SOURCE_GENERATOR, "generator"}, std::pair{AI_METADATA_SOURCE_COPYRIGHT, "copyright"}})
        if (aiString value; import.scene.mMetaData && import.scene.mMetaData->Get(key, value))
            model.metadata[name] = toName(value);
    return model;
}

} // namespace sheaf
