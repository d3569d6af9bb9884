#include "loaders/assimp/scene_import.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>
#include <ranges>

namespace sheaf {
namespace {

Transform transformOf(const aiNode& node, const SceneImport& import) {
    const bool isRoot = &node == import.scene.mRootNode;
    if (isRoot && import.traits.ignoresRootTransform) return {};
    Transform transform = toTransform(node.mTransformation);
    const auto& positions = import.repairs.nodePositions;
    if (const auto exact = positions.find(node.mName.C_Str()); !isRoot && exact != positions.end())
        transform.translation = exact->second;
    if (transform.isFinite()) return transform;
    import.context.warn(concat("the transform of node \"", toName(node.mName), "\" is not finite and is ignored"));
    return {};
}

NodeTree readTree(const SceneImport& import) {
    std::vector<std::pair<const aiNode*, ModelIndex>> pending{{import.scene.mRootNode, std::nullopt}};
    NodeTree tree;
    while (!pending.empty()) {
        if (tree.nodes.size() >= import.context.limits().nodes)
            fail(ErrorCode::LimitExceeded, "has more than ", import.context.limits().nodes,
                 " nodes; raise Limits::nodes");
        const auto [node, parent] = pending.back();
        pending.pop_back();
        const Transform transform = transformOf(*node, import);
        const auto index = static_cast<std::uint32_t>(tree.nodes.size());
        tree.nodes.push_back({.name = toName(node->mName), .parent = parent, .transform = transform});
        tree.sources.push_back(node);
        tree.worlds.push_back(parent ? tree.worlds[*parent] * transform : transform);
        tree.firstWithName.try_emplace(node->mName.C_Str(), index);

        const auto children = items(node->mChildren, node->mNumChildren);
        for (std::size_t i = children.size(); i-- > 0;)
            if (children[i]) pending.emplace_back(children[i], index);
    }
    return tree;
}

/// Joins the skins of a node's meshes into one, and renumbers their joint weights to suit.
Skin joinSkins(std::span<const unsigned> list, std::span<const ImportedMesh> meshes, GeometryObject& geometry) {
    Skin joined{geometry.name};
    auto part = geometry.parts.begin();
    for (const unsigned index : list) {
        const std::vector<Joint>& joints = meshes[index].skin.joints;
        std::vector<std::uint16_t> numbers;
        for (const Joint& joint : joints) {
            const auto same = std::ranges::find_if(joined.joints, [&](const Joint& other) {
                return other.node == joint.node && other.inverseBind == joint.inverseBind;
            });
            numbers.push_back(static_cast<std::uint16_t>(same - joined.joints.begin()));
            if (same == joined.joints.end()) joined.joints.push_back(joint);
        }
        if (joined.joints.size() > UINT16_MAX)
            fail(ErrorCode::LimitExceeded, "node \"", geometry.name, "\" has more than 65,535 bones");
        for (const auto end = part + std::ssize(meshes[index].parts); part != end; ++part) {
            if (joints.empty() || std::ranges::equal(numbers, std::views::iota(std::size_t{0}, numbers.size())))
                continue;
            MeshData data = part->mesh->data();
            for (std::vector<JointInfluence>& set : data.influences)
                for (JointInfluence& influence : set)
                    for (int i = 0; i < 4; ++i) influence.joints[i] = numbers[influence.joints[i]];
            part->mesh = std::make_shared<Mesh>(std::move(data));
        }
    }
    return joined;
}

/// Nodes with the same meshes share a geometry. A mesh that was recentred hangs from a child at its origin.
void attachMeshes(const NodeTree& tree, std::span<const ImportedMesh> meshes, ImportedModel& imported) {
    ModelData& model = imported.model;
    std::map<std::vector<unsigned>, std::uint32_t> known;
    std::vector<ModelIndex> skins;
    const auto geometryOf = [&](const std::vector<unsigned>& list, const std::string& name) {
        const auto [entry, isNew] = known.try_emplace(list, static_cast<std::uint32_t>(model.geometries.size()));
        if (isNew) {
            auto& parts = model.geometries.emplace_back(GeometryObject{name}).parts;
            for (const unsigned mesh : list) {
                parts.insert(parts.end(), meshes[mesh].parts.begin(), meshes[mesh].parts.end());
                imported.partMaterials.insert(imported.partMaterials.end(), meshes[mesh].parts.size(),
                                              meshes[mesh].material);
            }
            Skin skin = joinSkins(list, meshes, model.geometries.back());
            skins.push_back(skin.joints.empty() ? ModelIndex() : static_cast<std::uint32_t>(model.skins.size()));
            if (skins.back()) model.skins.push_back(std::move(skin));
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
        if (own.empty()) continue;
        ModelNode& owner = model.nodes[node];
        owner.geometry = geometryOf(own, name);
        owner.skin = skins[*owner.geometry];
        for (const unsigned mesh : own)
            if (meshes[mesh].morphWeights.size() > owner.morphWeights.size())
                owner.morphWeights = meshes[mesh].morphWeights;
    }
}

} // namespace

ImportedModel importScene(const SceneImport& import) {
    const NodeTree tree = readTree(import);
    ImportedModel imported{.model = {.nodes = tree.nodes}, .convention = import.traits.convention};
    ModelData& model = imported.model;
    const std::vector<MaterialBinding> bindings = importMaterials(import, imported.materials);
    attachMeshes(tree, importMeshes(import, tree, bindings), imported);
    importLightsAndCameras(import, tree, model);
    if (!import.traits.ignoresBones) importAnimations(import, tree, model);

    for (const auto& [key, name] :
         {std::pair{AI_METADATA_SOURCE_GENERATOR, "generator"}, std::pair{AI_METADATA_SOURCE_COPYRIGHT, "copyright"}})
        if (aiString value; import.scene.mMetaData && import.scene.mMetaData->Get(key, value))
            model.metadata[name] = toName(value);
    return imported;
}

} // namespace sheaf
