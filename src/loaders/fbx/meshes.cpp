#include "loaders/fbx/meshes.hpp"

#include "loaders/fbx/materials/materials.hpp"

namespace sheaf::fbx {
namespace {

/// Null if it has none.
const Object* meshOf(const Object& node) {
    if (const Object* mesh = node.sourceOf("Geometry", "Mesh")) return mesh;
    return node.subtype == "Mesh" && node.record->child("Vertices").exists() ? &node : nullptr;
}

bool isSplineSurface(const Object& node) {
    return node.subtype.ends_with("NurbsSurface") || node.subtype == "Nurb" || node.subtype == "Patch";
}

class MeshPlacer {
public:
    MeshPlacer(const Document& document, const NodeTree& tree, ImportedModel& imported)
        : document_(document), tree_(tree), imported_(imported), model_(imported.model), materials_(document) {}

    std::vector<MeshUse> addAll() && {
        findMeshes();
        readMeshes();
        for (const auto& [node, mesh] : placements_) place(node, meshes_[mesh].geometry);
        imported_.materials = materials_.take();
        return std::move(uses_);
    }

private:
    /// A mesh that any number of nodes show.
    struct SharedMesh {
        const Object* object;
        GeometryNeeds needs;
        std::shared_ptr<const Geometry> geometry;
    };

    void findMeshes() {
        std::unordered_map<const Object*, std::size_t> positions;
        for (std::uint32_t index = 0; index < tree_.nodes().size(); ++index) {
            const Node& node = tree_.nodes()[index];
            if (isSplineSurface(*node.object) && node.isShown)
                document_.context().warn(concat("the NURBS surface \"", node.object->name,
                                                "\" is left out; convert it to polygons when you export"));
            const Object* mesh = meshOf(*node.object);
            if (!mesh) continue;
            const auto [entry, isNew] = positions.try_emplace(mesh, meshes_.size());
            if (isNew) meshes_.push_back({mesh});
            materials_.addNeeds(*node.object, meshes_[entry->second].needs);
            placements_.emplace_back(index, entry->second);
        }
    }

    void readMeshes() {
        const bool isPointCloud = std::ranges::none_of(
            meshes_, [](const SharedMesh& mesh) { return mesh.object->record->child("PolygonVertexIndex").exists(); });
        document_.forEach(meshes_.size(), [&](std::size_t i) {
            SharedMesh& mesh = meshes_[i];
            mesh.needs.loosePoints = isPointCloud;
            mesh.geometry = std::make_shared<Geometry>(readGeometry(*mesh.object, mesh.needs, document_));
        });
    }

    void place(std::uint32_t index, const std::shared_ptr<const Geometry>& geometry) {
        if (geometry->surfaces.empty()) return;
        const Object& object = *tree_.nodes()[index].object;
        const Transform inNode = geometricTransform(object.properties) * Transform::at(geometry->origin);
        const std::uint32_t holder = tree_.holderFor(index, inNode, model_);
        uses_.push_back({holder, tree_.nodes()[index].isShown, geometry});

        ModelNode& node = model_.nodes[holder];
        node.geometry = geometryFor(object, *geometry);
        if (!geometry->bones.empty()) node.skin = addSkin(index, *geometry, inNode);
        for (const BlendChannel& channel : geometry->blendChannels) {
            document_.budget().spend(channel.fullAt.size(), sizeof(float));
            for (std::size_t shape = 0; shape < channel.fullAt.size(); ++shape)
                node.morphWeights.push_back(static_cast<float>(channel.weight(shape, channel.restPercent)));
        }
    }

    /// Instances with the same materials share one.
    std::uint32_t geometryFor(const Object& node, const Geometry& geometry) {
        const std::vector<std::uint32_t> materials = materials_.bind(node, geometry);
        const auto [entry, isNew] =
            geometries_.try_emplace({&geometry, materials}, static_cast<std::uint32_t>(model_.geometries.size()));
        if (!isNew) return entry->second;
        GeometryObject& added = model_.geometries.emplace_back(GeometryObject{node.name});
        for (const Surface& surface : geometry.surfaces) added.parts.push_back(surface.part);
        imported_.partMaterials.insert(imported_.partMaterials.end(), materials.begin(), materials.end());
        return entry->second;
    }

    std::uint32_t addSkin(std::uint32_t index, const Geometry& geometry, const Transform& inNode) {
        document_.budget().spend(geometry.bones.size(), sizeof(Joint));
        Skin& skin = model_.skins.emplace_back(Skin{model_.nodes[index].name});
        for (const Bone& bone : geometry.bones)
            skin.joints.push_back({tree_.find(bone.node).value_or(index), bone.fromMeshNode * inNode});
        return static_cast<std::uint32_t>(model_.skins.size() - 1);
    }

    const Document& document_;
    const NodeTree& tree_;
    ImportedModel& imported_;
    ModelData& model_;
    Materials materials_;
    std::vector<SharedMesh> meshes_;
    std::vector<std::pair<std::uint32_t, std::size_t>> placements_; ///< A node, and a position in `meshes_`.
    std::map<std::pair<const Geometry*, std::vector<std::uint32_t>>, std::uint32_t> geometries_;
    std::vector<MeshUse> uses_;
};

} // namespace

std::vector<MeshUse> addMeshes(const Document& document, const NodeTree& tree, ImportedModel& imported) {
    std::vector<MeshUse> uses = MeshPlacer(document, tree, imported).addAll();
    if (!uses.empty() && std::ranges::none_of(uses, &MeshUse::isShown))
        document.context().warn("every mesh was hidden when the file was saved, so none is drawn");
    return uses;
}

} // namespace sheaf::fbx
