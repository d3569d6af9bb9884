#include "resource/finish_model.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/geometry/processing.hpp>

#include "core/text.hpp"

#include <cmath>
#include <unordered_map>

namespace sheaf {
namespace {

glm::mat3 rotationToYUp(UpAxis upAxis) {
    switch (upAxis) {
    case UpAxis::Z: return {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    case UpAxis::X: return {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    case UpAxis::Y: break;
    }
    return glm::mat3(1);
}

/// What the materials that draw one mesh need from it.
struct MeshNeeds {
    std::shared_ptr<Mesh> mesh;
    bool normals = false;
    std::optional<int> tangentUvSet;
};

/// The UV set along which `material` needs tangents, if it does.
std::optional<int> tangentUvSet(const Material& material) {
    const auto& maps = material.effect()->description().maps;
    for (const std::string_view name : {"normalMap", "clearcoatNormalMap", "anisotropyMap", "heightMap"})
        for (std::size_t slot = 0; slot < maps.size(); ++slot)
            if (material.textures()[slot].image && maps[slot].name == name) return material.textures()[slot].uvSet;
    if (material.effect() == Effect::pbr() && material.get("anisotropy") != ParameterValue(0.0)) return 0;
    return std::nullopt;
}

void addNeeds(MeshNeeds& needs, const Material* material) {
    if (material && material->effect() == Effect::unlit()) return;
    const MeshData& data = needs.mesh->data();
    needs.normals = data.normals.empty();
    if (!material || needs.tangentUvSet || !data.tangents.empty()) return;
    if (const auto set = tangentUvSet(*material); set && !data.uvs[*set].empty()) needs.tangentUvSet = set;
}

} // namespace

void applyConvention(ModelData& model, double metersPerUnit, UpAxis upAxis) {
    if (!std::isnormal(static_cast<float>(metersPerUnit)) || metersPerUnit < 0)
        fail(ErrorCode::InvalidData, "a unit cannot be ", metersPerUnit, " metres long");
    if (metersPerUnit == 1 && upAxis == UpAxis::Y) return;
    transformRoots(model, {rotationToYUp(upAxis) * static_cast<float>(metersPerUnit), glm::dvec3(0)});
}

void completeMeshes(ModelData& model, float creaseDegrees, bool staysFlat,
                    const std::function<bool(const Mesh&)>& isShared) {
    std::unordered_map<const Mesh*, MeshNeeds> byMesh;
    for (const GeometryObject& geometry : model.geometries) {
        for (const MeshPart& part : geometry.parts) {
            if (!part.mesh || part.mesh->data().primitive != Primitive::Triangles) continue;
            MeshNeeds& needs = byMesh.try_emplace(part.mesh.get(), MeshNeeds{part.mesh}).first->second;
            addNeeds(needs, part.material.get());
            for (const auto& [name, material] : part.variants) addNeeds(needs, material.get());
        }
    }
    std::vector<MeshNeeds*> work;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each mesh is completed by itself.
    for (auto& [mesh, needs] : byMesh)
        if ((needs.normals && !staysFlat) || needs.tangentUvSet) work.push_back(&needs);
    if (work.empty()) return;

    parallelFor(work.size(), [&](std::size_t i) {
        MeshNeeds& needs = *work[i];
        if (isShared(*needs.mesh)) needs.mesh = std::make_shared<Mesh>(*needs.mesh);
        MeshData data = needs.mesh->takeData();
        if (needs.normals) generateNormals(data, creaseDegrees);
        if (needs.tangentUvSet) generateTangents(data, *needs.tangentUvSet);
        needs.mesh->setData(std::move(data));
    });
    for (GeometryObject& geometry : model.geometries)
        for (MeshPart& part : geometry.parts)
            if (const auto found = byMesh.find(part.mesh.get()); found != byMesh.end()) part.mesh = found->second.mesh;
}

} // namespace sheaf
