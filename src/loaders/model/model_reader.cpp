#include "loaders/model/model_loader.hpp"

#include "core/text.hpp"
#include "loaders/model/model_animations.hpp"
#include "loaders/model/model_fields.hpp"
#include "loaders/model/model_format.hpp"
#include "loaders/model/morph_files.hpp"

namespace sheaf {
namespace {

ModelNode readNode(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Name", "Parent", "Basis", "Translation", "Geometry", "Light", "Camera", "Visible", "CastShadow",
                      "ReceiveShadow", "MotionBlur", "Stack", "MorphWeights"},
                     context);
    ModelNode node{.parent = readIndex(field["Parent"]),
                   .transform = readTransform(field),
                   .geometry = readIndex(field["Geometry"]),
                   .light = readIndex(field["Light"]),
                   .camera = readIndex(field["Camera"]),
                   .stack = readIndex(field["Stack"]),
                   .morphWeights = readFloats(field["MorphWeights"])};
    field["Name"].read(node.name);
    field["Visible"].read(node.flags.visible);
    field["CastShadow"].read(node.flags.castShadow);
    field["ReceiveShadow"].read(node.flags.receiveShadow);
    field["MotionBlur"].read(node.flags.motionBlur);
    return node;
}

Light readLight(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Type", "Color", "Intensity", "Range", "InnerConeDegrees", "OuterConeDegrees", "CastShadow",
                      "Radius", "AngularDiameterDegrees", "Size"},
                     context);
    Light light;
    field["Type"].read(light.type, lightTypeNames);
    if (field["Color"]) field["Color"].reals({&light.color.x, 3});
    field["Intensity"].read(light.intensity);
    field["Range"].read(light.range);
    field["InnerConeDegrees"].read(light.innerConeDegrees);
    field["OuterConeDegrees"].read(light.outerConeDegrees);
    field["CastShadow"].read(light.castShadow);
    field["Radius"].read(light.radius);
    field["AngularDiameterDegrees"].read(light.angularDiameterDegrees);
    if (field["Size"]) field["Size"].reals({&light.size.x, 2});
    return light;
}

Lens readCamera(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Projection", "FovDegrees", "Height", "NearPlane", "FarPlane"}, context);
    Lens lens;
    field["Projection"].read(lens.projection, projectionNames);
    field["FovDegrees"].read(lens.fovDegrees);
    field["Height"].read(lens.height);
    field["NearPlane"].read(lens.nearPlane);
    field["FarPlane"].read(lens.farPlane);
    return lens;
}

void readLevels(const JsonValue& list, std::vector<DetailLevel>& levels, NamedFiles<Mesh>& meshes,
                LoadContext& context) {
    const std::vector<JsonValue> fields = list.items();
    levels.resize(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i].expectKeys({"Mesh", "Error"}, context);
        meshes.want(fields[i]["Mesh"], levels[i].mesh);
        fields[i]["Error"].read(levels[i].error);
    }
}

/// Their parts get their materials when `materials` loads them.
std::vector<GeometryObject> readGeometries(const JsonValue& list, NamedFiles<Material>& materials,
                                           LoadContext& context) {
    NamedFiles<Mesh> meshes;
    MorphReader morphs;
    const std::vector<JsonValue> fields = list.items();
    std::vector<GeometryObject> geometries(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i].expectKeys({"Name", "Parts"}, context);
        fields[i]["Name"].read(geometries[i].name);
        const std::vector<JsonValue> parts = fields[i]["Parts"].items();
        geometries[i].parts.reserve(parts.size());
        for (const JsonValue& field : parts) {
            field.expectKeys(
                {"Mesh", "MorphTargets", "Material", "FirstIndex", "IndexCount", "DrawDistance", "Variants", "Levels"},
                context);
            MeshPart& part = geometries[i].parts.emplace_back();
            morphs.want(field, part.mesh, meshes, context);
            if (field["Material"]) materials.want(field["Material"], part.material);
            part.firstIndex = readIndex(field["FirstIndex"]).value_or(part.firstIndex);
            part.indexCount = readIndex(field["IndexCount"]).value_or(part.indexCount);
            field["DrawDistance"].read(part.drawDistance);
            for (const auto& [variant, material] : field["Variants"].members())
                if (auto& target = part.variants[std::string(variant)]; material) materials.want(material, target);
            readLevels(field["Levels"], part.levels, meshes, context);
        }
    }
    meshes.load(context);
    morphs.finish(context.limits());
    return geometries;
}

ModelData readModel(const JsonValue& file, LoadContext& context) {
    if (const auto version = file["Version"].integer(1, std::numeric_limits<int>::max()); version > modelVersion)
        fail(ErrorCode::Unsupported, "this is version ", version, " of the format, and this Sheaf reads up to version ",
             modelVersion, "; update Sheaf");
    file.expectKeys(
        {"Version", "Name", "Metadata", "Variants", "Geometries", "Lights", "Cameras", "Nodes", "Stacks", "Animations"},
        context);
    const std::vector<JsonValue> nodes = file["Nodes"].items();
    if (nodes.size() > context.limits().nodes)
        fail(ErrorCode::LimitExceeded, "it has ", nodes.size(), " nodes, and the limit is ", context.limits().nodes,
             " (Limits::nodes)");

    ModelData model;
    file["Name"].read(model.name);
    for (const auto& [key, value] : file["Metadata"].members()) model.metadata[std::string(key)] = value.text();
    for (const JsonValue& variant : file["Variants"].items()) model.variants.push_back(variant.string());
    for (const JsonValue& light : file["Lights"].items()) model.lights.push_back(readLight(light, context));
    for (const JsonValue& camera : file["Cameras"].items()) model.cameras.push_back(readCamera(camera, context));
    model.nodes.reserve(nodes.size());
    for (const JsonValue& node : nodes) model.nodes.push_back(readNode(node, context));
    for (const JsonValue& stack : file["Stacks"].items()) model.stacks.push_back(readStack(stack, context));

    NamedFiles<Material> materials;
    model.geometries = readGeometries(file["Geometries"], materials, context);
    const std::vector<JsonValue> animations = file["Animations"].items();
    model.animations.reserve(animations.size());
    for (const JsonValue& animation : animations)
        model.animations.push_back(readAnimation(animation, materials, context));
    materials.load(context);
    return model;
}

class ModelLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
        return canSave(extension);
    }

    // There is no `finishModel`: the file is in metres with Y up, and its meshes are as they were when it was saved.
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const JsonDocument document(data.text(), context.limits(), JsonDocument::Dialect::Sheaf);
        return std::make_shared<Model>(readModel(document.root(), context));
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override { return extension == ".model"; }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        return writeModel(static_cast<const Model&>(resource).data(), context);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeModelLoader() {
    return std::make_shared<ModelLoader>();
}

} // namespace sheaf
