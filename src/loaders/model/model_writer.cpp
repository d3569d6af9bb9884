#include "loaders/model/model_format.hpp"

#include "core/text.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/model/model_animations.hpp"
#include "loaders/model/model_fields.hpp"
#include "loaders/model/morph_files.hpp"

#include <sheaf/geometry/deformation.hpp>

#include <algorithm>
#include <set>

namespace sheaf {
namespace {

/// `skins ("Body", "Hair")`, with the first few names.
template <class Names>
void listUnsupported(std::string& list, const char* kind, const Names& names) {
    if (names.empty()) return;
    constexpr std::size_t mostShown = 3;
    std::string shown;
    std::size_t count = 0;
    for (const std::string& name : names)
        if (!name.empty() && ++count <= mostShown) shown += concat(shown.empty() ? "" : ", ", '"', name, '"');
    if (count > mostShown) shown += concat(" and ", count - mostShown, " more");
    list += concat(list.empty() ? "" : ", ", kind, shown.empty() ? "" : concat(" (", shown, ')'));
}

/// The format has no skins, and the rest of a model's motion would part company with a body that stands still. So all
/// of it is named at once, and the caller learns the whole cost from one error.
void dropMotion(const ModelData& model, SaveContext& context) {
    std::set<std::string> skins, morphTargets, animations;
    for (const Skin& skin : model.skins) skins.insert(skin.name);
    for (const Animation& animation : model.animations) animations.insert(animation.name);
    for (const GeometryObject& geometry : model.geometries)
        for (const MeshPart& part : geometry.parts)
            for (const MorphTarget& target : part.mesh->data().morphTargets) morphTargets.insert(target.name);
    std::string list;
    listUnsupported(list, "skins", skins);
    listUnsupported(list, "morph targets", morphTargets);
    listUnsupported(list, "animations", animations);
    context.drop(list);
}

/// Gives each node that is skinned or morphed a geometry of its own, in the shape that it has at rest.
ModelData fixedAtRest(const ModelData& model) {
    ModelData fixed{model.name, model.nodes, {}, model.lights, model.cameras, model.variants, model.metadata};
    const std::vector<Transform> worlds = placeNodes(model);

    std::vector<ModelIndex> unbent(model.geometries.size());
    for (std::size_t i = 0; i < fixed.nodes.size(); ++i) {
        ModelNode& node = fixed.nodes[i];
        if (!node.geometry) continue;
        const bool bends = node.skin || !node.morphWeights.empty();
        const std::uint32_t source = *node.geometry;
        node.geometry = bends || !unbent[source] ? static_cast<std::uint32_t>(fixed.geometries.size()) : unbent[source];
        if (!bends && std::exchange(unbent[source], node.geometry)) continue;

        std::vector<glm::mat4x3> joints;
        const Transform toMesh = worlds[i].inverse();
        for (std::size_t j = 0; node.skin && toMesh.isFinite() && j < model.skins[*node.skin].joints.size(); ++j) {
            const Joint& joint = model.skins[*node.skin].joints[j];
            joints.emplace_back((toMesh * worlds[joint.node] * joint.inverseBind).matrix());
        }
        std::map<const Mesh*, std::shared_ptr<Mesh>> posed;
        for (MeshPart& part : fixed.geometries.emplace_back(model.geometries[source]).parts) {
            if (!isDeformable(part.mesh->data())) continue;
            std::shared_ptr<Mesh>& mesh = posed[part.mesh.get()];
            if (!mesh) mesh = std::make_shared<Mesh>(deformed(part.mesh->data(), {joints, node.morphWeights}));
            part.mesh = mesh;
        }
    }
    for (ModelNode& node : fixed.nodes) {
        node.skin = node.stack = std::nullopt;
        node.morphWeights.clear();
    }
    return fixed;
}

bool needsVersion2(const ModelData& model) {
    for (const GeometryObject& geometry : model.geometries)
        for (const MeshPart& part : geometry.parts)
            if (!part.mesh->data().morphTargets.empty() || !part.levels.empty()) return true;
    const auto hasWeights = [](const ModelNode& node) { return !node.morphWeights.empty(); };
    return !model.animations.empty() || !model.stacks.empty() || std::ranges::any_of(model.nodes, hasWeights);
}

bool hasOwnSize(const Light& light) {
    const Light usual;
    return light.type == LightType::Rectangle || light.size != usual.size || light.radius != usual.radius ||
           light.angularDiameterDegrees != usual.angularDiameterDegrees;
}

Json nodeJson(const ModelNode& node) {
    const ModelNode usual;
    Json json = Json::object();
    put(json, "Name", node.name, usual.name);
    if (node.parent) json["Parent"] = *node.parent;
    if (node.geometry) json["Geometry"] = *node.geometry;
    if (node.light) json["Light"] = *node.light;
    if (node.camera) json["Camera"] = *node.camera;
    if (node.stack) json["Stack"] = *node.stack;
    if (!node.morphWeights.empty()) json["MorphWeights"] = floatsJson(node.morphWeights);
    putTransform(json, node.transform);
    put(json, "Visible", node.flags.visible, usual.flags.visible);
    put(json, "CastShadow", node.flags.castShadow, usual.flags.castShadow);
    put(json, "ReceiveShadow", node.flags.receiveShadow, usual.flags.receiveShadow);
    put(json, "MotionBlur", node.flags.motionBlur, usual.flags.motionBlur);
    return json;
}

Json partJson(const MeshPart& part, MorphWriter& morphs, SaveContext& context) {
    const MeshPart usual;
    const auto materialJson = [&](const std::shared_ptr<Material>& material) {
        return material ? Json(context.saveBeside(material, ".mat")) : Json();
    };
    Json json = morphs.meshKeys(part.mesh);
    if (part.material) json["Material"] = materialJson(part.material);
    put(json, "FirstIndex", part.firstIndex, usual.firstIndex);
    put(json, "IndexCount", part.indexCount, usual.indexCount);
    put(json, "DrawDistance", part.drawDistance, usual.drawDistance);
    for (const auto& [variant, material] : part.variants) json["Variants"][variant] = materialJson(material);
    for (const DetailLevel& level : part.levels)
        json["Levels"].push_back(
            {{"Mesh", context.saveBeside(level.mesh, ".mesh")}, {"Error", floatJson(level.error)}});
    return json;
}

Json geometryJson(const GeometryObject& geometry, MorphWriter& morphs, SaveContext& context) {
    Json json = {{"Parts", Json::array()}};
    put(json, "Name", geometry.name, {});
    for (const MeshPart& part : geometry.parts) json["Parts"].push_back(partJson(part, morphs, context));
    return json;
}

// Lights and cameras are few, and are written in full so that a file does not depend on their defaults.

Json lightJson(const Light& light) {
    Json json = {{"Type", lightTypeNames[static_cast<std::size_t>(light.type)]},
                 {"Color", floatsJson({&light.color.x, 3})},
                 {"Intensity", floatJson(light.intensity)},
                 {"Range", floatJson(light.range)},
                 {"InnerConeDegrees", floatJson(light.innerConeDegrees)},
                 {"OuterConeDegrees", floatJson(light.outerConeDegrees)},
                 {"CastShadow", light.castShadow}};
    // An earlier Sheaf would warn of these keys.
    if (!hasOwnSize(light)) return json;
    json["Radius"] = floatJson(light.radius);
    json["AngularDiameterDegrees"] = floatJson(light.angularDiameterDegrees);
    json["Size"] = floatsJson({&light.size.x, 2});
    return json;
}

Json cameraJson(const Lens& lens) {
    return {{"Projection", projectionNames[static_cast<std::size_t>(lens.projection)]},
            {"FovDegrees", floatJson(lens.fovDegrees)},
            {"Height", lens.height},
            {"NearPlane", lens.nearPlane},
            {"FarPlane", lens.farPlane}};
}

} // namespace

std::vector<std::byte> writeModel(const ModelData& model, SaveContext& context) {
    if (!model.skins.empty()) {
        dropMotion(model, context);
        return writeModel(fixedAtRest(model), context);
    }
    Json file = {{"Version", needsVersion2(model) ? modelVersion : 1}, {"Name", model.name}};
    put(file, "Metadata", model.metadata, {});
    put(file, "Variants", model.variants, {});
    MorphWriter morphs(context);
    for (const GeometryObject& geometry : model.geometries)
        file["Geometries"].push_back(geometryJson(geometry, morphs, context));
    for (const Light& light : model.lights) file["Lights"].push_back(lightJson(light));
    for (const Lens& lens : model.cameras) file["Cameras"].push_back(cameraJson(lens));
    Json& nodes = file["Nodes"] = Json::array();
    for (const ModelNode& node : model.nodes) nodes.push_back(nodeJson(node));
    for (const TransformStack& stack : model.stacks) file["Stacks"].push_back(stackJson(stack));
    for (const Animation& animation : model.animations) file["Animations"].push_back(animationJson(animation, context));
    return formatJson(file);
}

} // namespace sheaf
