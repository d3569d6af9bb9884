#include "loaders/gltf/geometries.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/geometry/processing.hpp>

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/topology.hpp"
#include "loaders/gltf/vertices.hpp"

#include <map>
#include <numeric>

namespace sheaf::gltf {
namespace {

/// An index accessor, or the lack of one, in one topology, and where its indices went.
struct IndexRange {
    JsonValue accessor;
    Topology topology = Topology::Triangles;
    std::uint32_t first = 0, count = 0;
};

/// One set of vertex accessors and every way in which primitives index it.
struct SharedMesh {
    JsonValue gltfMesh, primitive; ///< The first to use it.
    std::map<std::pair<std::uint64_t, Topology>, IndexRange> ranges;
    std::shared_ptr<Mesh> mesh;
};

/// A part whose mesh and materials are still to be made.
struct PendingPart {
    std::size_t geometry = 0;
    const SharedMesh* shared = nullptr;
    const IndexRange* range = nullptr;
    ModelIndex material;
    std::map<std::uint32_t, ModelIndex> variantMaterials;
};

void appendIndices(Asset& asset, IndexRange& range, MeshData& mesh) {
    std::vector<std::uint32_t> run;
    if (range.accessor) {
        run = asset.read<std::uint32_t>(range.accessor);
    } else {
        asset.budget.spend(mesh.positions.size(), sizeof(std::uint32_t));
        run.resize(mesh.positions.size());
        std::iota(run.begin(), run.end(), 0);
    }
    const std::size_t first = mesh.indices.size();
    const bool listed = isList(range.topology);
    checkMeshSize(first + run.size() * (listed ? 1 : 3), asset.context);
    const bool cutShort = listed && run.size() % cornerCount(mesh.primitive) != 0;
    if (cutShort) asset.context.warn("a primitive's last line or triangle is incomplete, and is left out");
    if (listed && !cutShort && first == 0) {
        mesh.indices = std::move(run);
    } else {
        asset.budget.spend(run.size(), (listed ? 1 : 3) * sizeof(std::uint32_t));
        unroll(range.topology, run, mesh.indices);
    }
    range.first = static_cast<std::uint32_t>(first);
    range.count = static_cast<std::uint32_t>(mesh.indices.size() - first);
}

/// The names are a convention among exporters, in a place where anything may stand.
void nameTargets(const JsonValue& extras, std::vector<MorphTarget>& targets, ExpansionBudget& budget) {
    if (targets.empty() || !extras.isObject() || !extras["targetNames"].isList()) return;
    const auto names = extras["targetNames"].items();
    budget.spend(names.size(), sizeof(JsonValue));
    for (std::size_t i = 0; i < std::min(names.size(), targets.size()); ++i) {
        if (!names[i].isText()) continue;
        budget.spend(names[i].text().size(), 1);
        targets[i].name = names[i].text();
    }
}

void buildMesh(Asset& asset, SharedMesh& shared) {
    MeshData data = readVertices(asset, shared.primitive);
    nameTargets(shared.gltfMesh["extras"], data.morphTargets, asset.budget);
    data.primitive = primitiveOf(shared.ranges.begin()->second.topology);
    if (data.primitive != Primitive::Triangles) data.indices.clear();
    const auto dracoIndices = static_cast<std::uint32_t>(data.indices.size());
    for (auto& [key, range] : shared.ranges) {
        if (dracoIndices > 0)
            range.count = dracoIndices;
        else
            appendIndices(asset, range, data);
    }
    if (data.indices.empty()) return;
    try {
        validate(data); // The repair follows the indices.
        repairAttributes(data);
        shared.mesh = std::make_shared<Mesh>(std::move(data));
    } catch (const Error& error) {
        shared.primitive.reject("is invalid: ", error.what());
    }
}

class GeometryReader {
public:
    GeometryReader(Asset& asset, ModelData& model) : asset_(asset), model_(model), materials_(asset) {}

    void addGeometry(const JsonValue& mesh) {
        model_.geometries.push_back({std::string(mesh["name"].text(""))});
        for (const JsonValue& primitive : mesh["primitives"].items()) {
            if (primitive["attributes"]["POSITION"])
                addPart(mesh, primitive);
            else
                asset_.context.warn("a primitive has no positions, and is left out");
        }
    }

    UsedMaterials finish() {
        parallelFor(meshes_.size(), [&](std::size_t i) { buildMesh(asset_, *meshes_[i]); });
        UsedMaterials materials = materials_.create();
        for (const PendingPart& pending : parts_) {
            if (pending.range->count == 0) continue;
            MeshPart part{pending.shared->mesh, materials[pending.material], pending.range->first};
            // A part that is a whole mesh stays so if the mesh is changed later.
            if (pending.shared->ranges.size() > 1) part.indexCount = pending.range->count;
            for (const auto& [variant, material] : pending.variantMaterials) {
                asset_.budget.spend(model_.variants[variant].size(), 1);
                part.variants[model_.variants[variant]] = materials[material];
            }
            model_.geometries[pending.geometry].parts.push_back(std::move(part));
        }
        return materials;
    }

private:
    void addPart(const JsonValue& mesh, const JsonValue& primitive) {
        const JsonValue mode = primitive["mode"], indices = primitive["indices"];
        if (mode.whole(0) > static_cast<int>(Topology::TriangleFan)) mode.reject("must be from 0 to 6");
        const auto topology = static_cast<Topology>(mode.whole(static_cast<int>(Topology::Triangles)));

        const auto [entry, isNew] =
            byKey_.try_emplace({primitiveOf(topology), vertexKey(primitive)}, SharedMesh{mesh, primitive});
        SharedMesh& shared = entry->second;
        if (isNew) meshes_.push_back(&shared);
        const auto range =
            shared.ranges.try_emplace({indices.whole(~std::uint64_t{0}), topology}, IndexRange{indices, topology})
                .first;

        PendingPart part{model_.geometries.size() - 1, &shared, &range->second, materials_.add(primitive["material"])};
        for (const JsonValue& mapping : primitive.extension("KHR_materials_variants")["mappings"].items())
            for (const JsonValue& variant : mapping["variants"].items())
                part.variantMaterials[variant.index(model_.variants.size())] = materials_.add(mapping["material"]);
        parts_.push_back(std::move(part));
    }

    Asset& asset_;
    ModelData& model_;
    MaterialReader materials_;
    std::map<std::pair<Primitive, std::vector<std::uint64_t>>, SharedMesh> byKey_;
    std::vector<SharedMesh*> meshes_;
    std::vector<PendingPart> parts_;
};

} // namespace

UsedMaterials readGeometries(Asset& asset, std::span<const JsonValue> meshes, ModelData& model) {
    for (const JsonValue& variant : asset.root.extension("KHR_materials_variants")["variants"].items())
        model.variants.emplace_back(variant["name"].text());
    GeometryReader reader(asset, model);
    for (const JsonValue& mesh : meshes) reader.addGeometry(mesh);
    return reader.finish();
}

} // namespace sheaf::gltf
