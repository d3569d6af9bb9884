#include "loaders/model/model_format.hpp"

#include "core/text.hpp"
#include "loaders/json.hpp"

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

/// Names everything that moves at once, so that the caller learns the whole cost from one error.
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
    if (!list.empty()) context.drop(list);
}

Json nodeJson(const ModelNode& node) {
    const ModelNode usual;
    Json json = Json::object();
    put(json, "Name", node.name, usual.name);
    if (node.parent) json["Parent"] = *node.parent;
    if (node.geometry) json["Geometry"] = *node.geometry;
    if (node.light) json["Light"] = *node.light;
    if (node.camera) json["Camera"] = *node.camera;
    const auto& [basis, translation] = node.transform;
    if (basis != usual.transform.basis) json["Basis"] = floatsJson({&basis[0].x, 9});
    if (translation != usual.transform.translation) json["Translation"] = {translation.x, translation.y, translation.z};
    put(json, "Visible", node.flags.visible, usual.flags.visible);
    put(json, "CastShadow", node.flags.castShadow, usual.flags.castShadow);
    put(json, "ReceiveShadow", node.flags.receiveShadow, usual.flags.receiveShadow);
    put(json, "MotionBlur", node.flags.motionBlur, usual.flags.motionBlur);
    return json;
}

Json partJson(const MeshPart& part, SaveContext& context) {
    const MeshPart usual;
    const auto materialJson = [&](const std::shared_ptr<Material>& material) {
        return material ? Json(context.saveBeside(material, ".mat")) : Json();
    };
    Json json = {{"Mesh", context.saveBeside(part.mesh, ".mesh")}};
    if (part.material) json["Material"] = materialJson(part.material);
    put(json, "FirstIndex", part.firstIndex, usual.firstIndex);
    put(json, "IndexCount", part.indexCount, usual.indexCount);
    put(json, "DrawDistance", part.drawDistance, usual.drawDistance);
    for (const auto& [variant, material] : part.variants) json["Variants"][variant] = materialJson(material);
    return json;
}

Json geometryJson(const GeometryObject& geometry, SaveContext& context) {
    Json json = {{"Parts", Json::array()}};
    put(json, "Name", geometry.name, {});
    for (const MeshPart& part : geometry.parts) json["Parts"].push_back(partJson(part, context));
    return json;
}

// Lights and cameras are few, and are written in full so that a file does not depend on their defaults.

Json lightJson(const Light& light) {
    return {{"Type", lightTypeNames[static_cast<std::size_t>(light.type)]},
            {"Color", floatsJson({&light.color.x, 3})},
            {"Intensity", floatJson(light.intensity)},
            {"Range", floatJson(light.range)},
            {"InnerConeDegrees", floatJson(light.innerConeDegrees)},
            {"OuterConeDegrees", floatJson(light.outerConeDegrees)},
            {"CastShadow", light.castShadow}};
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
    dropMotion(model, context);
    Json file = {{"Version", modelVersion}, {"Name", model.name}};
    put(file, "Metadata", model.metadata, {});
    put(file, "Variants", model.variants, {});
    for (const GeometryObject& geometry : model.geometries)
        file["Geometries"].push_back(geometryJson(geometry, context));
    for (const Light& light : model.lights) file["Lights"].push_back(lightJson(light));
    for (const Lens& lens : model.cameras) file["Cameras"].push_back(cameraJson(lens));
    Json& nodes = file["Nodes"] = Json::array();
    for (const ModelNode& node : model.nodes) nodes.push_back(nodeJson(node));
    return formatJson(file);
}

} // namespace sheaf
