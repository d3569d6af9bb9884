#include "loaders/build_options.hpp"
#include "loaders/gltf/gltf_builder.hpp"

using namespace sheaf;
using namespace sheaf::test;
using Floats = std::vector<float>;

namespace {

std::vector<std::string> nodeNames(const ModelData& model) {
    std::vector<std::string> names;
    names.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) names.push_back(node.name);
    return names;
}

/// A file whose triangle has one material, and whose texture 0 is a grey pixel.
struct GltfMaterial : GltfBuilder {
    GltfMaterial() {
        resources.add("grey.png", greyPixel(7));
        add("images", R"({"uri": "grey.png"})");
        add("textures", R"({"source": 0})");
        primitives = R"({"attributes": {"POSITION": 0}, "material": 0})";
    }

    const Material& loadMaterial(const std::string& json) {
        lists["materials"] = {json};
        return *load().geometries.at(0).parts.at(0).material;
    }
};

} // namespace

TEST_CASE_METHOD(GltfBuilder, "glTF nodes keep their names and transforms, parents first") {
    lists["nodes"] = {R"({"name": "child", "mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 1,2,3,1]})",
                      R"({"name": "parent", "children": [0, 3], "translation": [6378137.125, 0, 0],
                          "rotation": [0, 0, 2, 2], "scale": [3, 1, 1]})",
                      R"({"name": "outside"})",
                      R"({"name": "hidden", "extensions": {"KHR_node_visibility": {"visible": false}}})"};
    add("scenes", R"({"nodes": [0, 1]})");
    const ModelData& data = load();
    REQUIRE(nodeNames(data) == std::vector<std::string>{"parent", "child", "hidden"});
    CHECK(data.nodes[0].transform.apply({1, 0, 0}) == Near(glm::dvec3(6378137.125, 3, 0)));
    CHECK(data.nodes[1].parent == 0U);
    CHECK(data.nodes[1].transform.apply({1, 1, 1}) == glm::dvec3(3, 4, 5));
    CHECK_FALSE(data.nodes[2].flags.visible);
    CHECK(data.metadata.at("generator") == "test");
}

TEST_CASE_METHOD(GltfBuilder, "a glTF scene is chosen by default, name or number") {
    lists["nodes"] = {R"({"name": "a"})", R"({"name": "b"})"};
    lists["scenes"] = {R"({"name": "day", "nodes": [0]})", R"({"name": "night", "nodes": [1]})"};
    members = R"(, "scene": 1)";
    CHECK(nodeNames(load()) == std::vector<std::string>{"b"});
    CHECK(nodeNames(load({.scene = "day"})) == std::vector<std::string>{"a"});
    CHECK(nodeNames(load({.scene = "0"})) == std::vector<std::string>{"a"});
    checkError([&] { load({.scene = "dusk"}); }, ErrorCode::NotFound, {"dusk", R"(0 "day", 1 "night")"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF nodes must form trees, of any depth") {
    lists["nodes"] = {"{}", R"({"children": [2]})", R"({"children": [1]})"};
    checkRefused(ErrorCode::InvalidData, {"nodes[1]", "cycle"});
    lists["nodes"] = {"{}", R"({"children": [0]})", R"({"children": [0]})"};
    checkRefused(ErrorCode::InvalidData, {"nodes[0] is a child of both"});
    lists["nodes"] = {R"({"rotation": [0, 0, 1]})"};
    checkRefused(ErrorCode::InvalidData, {"nodes[0].rotation must be a list of 4 numbers"});

    lists["nodes"] = {"{}"};
    for (int i = 0; i < 50'000; ++i) add("nodes", R"({"children": [)" + std::to_string(i) + "]}");
    CHECK(load().nodes.back().parent == 49'999U);
    resources.setLimits({.nodes = 100});
    checkRefused(ErrorCode::LimitExceeded, {"Limits::nodes"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF cameras and lights keep their numbers") {
    lists["cameras"] = {R"({"type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 0.5}})",
                        R"({"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 1, "zfar": 8}})"};
    members = R"(, "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"},
        {"type": "spot", "color": [1, 0.5, 0], "intensity": 20, "range": 4, "spot": {"innerConeAngle": 0.5235987756}}]}})";
    lists["nodes"] = {R"({"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}})",
                      R"({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})"};
    const ModelData& data = load();
    const Lens &flat = data.cameras.at(*data.nodes[0].camera), &deep = data.cameras.at(*data.nodes[1].camera);
    CHECK(flat == Lens{.projection = Projection::Orthographic, .height = 6, .nearPlane = 1, .farPlane = 8});
    CHECK(deep == Lens{.fovDegrees = 90, .nearPlane = 0.5});
    CHECK(data.lights.at(*data.nodes[1].light) == Light{.type = LightType::Point, .intensity = 1});
    CHECK(data.lights.at(*data.nodes[0].light) == Light{LightType::Spot, {1, 0.5, 0}, 20, 4, 30, 45});
}

TEST_CASE_METHOD(GltfBuilder, "EXT_mesh_gpu_instancing gives a child for each instance") {
    addArray<std::int16_t>(int16, "VEC4", 3, {0, 0, 0, 32767, 0, 0, 32767, 0, 0, 0, 0, 32767},
                           R"(, "normalized": true)");
    lists["nodes"] = {R"({"mesh": 0, "children": [1], "extensions": {"EXT_mesh_gpu_instancing": {
                          "attributes": {"TRANSLATION": 0, "ROTATION": 1}}}})",
                      R"({"name": "child"})"};
    const ModelData& data = load();
    REQUIRE(data.nodes.size() == 5);
    CHECK_FALSE(data.nodes[0].geometry);
    CHECK(data.nodes[2].geometry == 0U);
    CHECK(data.nodes[2].parent == 0U);
    CHECK(data.nodes[2].transform.apply({0, 1, 0}) == Near(glm::dvec3(1, -1, 0)));
    CHECK(data.nodes[4].parent == 0U);

    lists["accessors"][0] = R"({"componentType": 5126, "type": "VEC3", "count": 9000000})";
    checkRefused(ErrorCode::LimitExceeded, {"times its own size"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF skins and morph targets are kept") {
    addArray<std::uint8_t>(uint8, "VEC4", 3, {0, 1, 99, 0, 0, 0, 0, 0, 1, 0, 0, 0});
    addFloats("VEC4", 3, {1, 3, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    addFloats("MAT4", 2,
              {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1});
    add("meshes", R"({"weights": [0.5, 0.25], "extras": {"targetNames": ["smile", "frown"]}, "primitives": [{
        "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 0}, {}]}]})");
    lists["nodes"] = {R"({"name": "tip"})", R"({"mesh": 0, "skin": 0})",
                      R"({"name": "hip", "children": [0], "mesh": 0})", R"({"mesh": 0, "weights": [1, 0]})"};
    add("scenes", R"({"nodes": [1, 3]})");
    add("skins", R"({"joints": [2, 0], "inverseBindMatrices": 3})");

    const MeshData& mesh = loadMesh();
    const ModelData& data = model->data();
    CHECK(mesh.influences.at(0).at(0).joints == glm::u16vec4(0, 1, 0, 0));
    CHECK(mesh.influences[0][0].weights == glm::vec4(0.25, 0.75, 0, 0));
    CHECK(mesh.morphTargets.at(0).positions == mesh.positions);
    CHECK(mesh.morphTargets.at(1).name == "frown");
    CHECK(data.nodes[0].morphWeights == Floats{0.5, 0.25});
    CHECK(data.nodes[1].morphWeights == Floats{1, 0});
    const auto& joints = data.skins.at(*data.nodes[0].skin).joints;
    CHECK(data.nodes[joints.at(1).node].name == "tip");
    CHECK(data.nodes[joints[1].node].parent == joints[0].node);
    CHECK(joints[1].inverseBind == Transform::at({0, -5, 0}));
    // The joints lie outside the scene, so what they hold does not show.
    CHECK_FALSE(data.nodes[joints[0].node].geometry);

    lists["skins"] = {R"({"joints": [2]})"};
    checkRefused(ErrorCode::InvalidData, {"uses joint 1 but its skin has 1"});
}

TEST_CASE_METHOD(GltfBuilder, "glTF animations drive a stack of translation, rotation and scale") {
    addFloats("SCALAR", 2, {1, 3});
    addFloats("VEC4", 2, {0, 0, 0, 1, 0, 1, 0, 0});
    addFloats("SCALAR", 6, {1, 2, 3, 4, 5, 6});
    primitives = R"({"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]})";
    add("nodes", R"({"mesh": 0, "translation": [1, 2, 3], "scale": [-1, 1, 0]})");
    add("animations", R"({"name": "wave",
        "samplers": [{"input": 1, "output": 2, "interpolation": "STEP"},
                     {"input": 1, "output": 3, "interpolation": "CUBICSPLINE"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}},
                     {"sampler": 1, "target": {"node": 0, "path": "weights"}},
                     {"sampler": 0, "target": {"path": "pointer"}}]})");
    const ModelData& data = load();
    const Animation& animation = data.animations.at(0);
    CHECK(animation.name == "wave");
    CHECK(animation.end == 3);
    REQUIRE(animation.channels.size() == 2);
    const TransformStack& stack = data.stacks.at(*data.nodes[0].stack);
    CHECK(stack.transform() == data.nodes[0].transform);
    CHECK(stack.steps.at(animation.channels[0].index).kind == StepKind::Quaternion);
    CHECK(animation.channels[0].curve.interpolation == Interpolation::Step);
    CHECK(animation.channels[1].target == ChannelTarget::MorphWeights);
    const Curve& spline = animation.channels[1].curve;
    CHECK(spline.arriving == Floats{1, 4});
    CHECK(spline.values == Floats{2, 5});
    CHECK(spline.leaving == Floats{3, 6});

    lists["accessors"][1] = R"({"componentType": 5126, "type": "SCALAR", "count": 3})";
    checkRefused(ErrorCode::InvalidData, {"animations[0].samplers[0] has 8 numbers for 3 keys"});
}

TEST_CASE_METHOD(GltfMaterial, "a glTF material starts from glTF's defaults") {
    const Material& plain = loadMaterial("{}");
    CHECK(plain.effect() == Effect::pbr());
    CHECK(plain.get("metallic") == ParameterValue(1.0));
    CHECK(plain.get("roughness") == ParameterValue(1.0));
    CHECK(plain.alphaMode() == AlphaMode::Opaque);

    const Material& leaf =
        loadMaterial(R"({"name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 0, 1]}, "normalTexture": {"index": 0},
        "extensions": {"KHR_materials_unlit": {}}})");
    CHECK(leaf.name() == "leaf");
    CHECK(leaf.effect() == Effect::unlit());
    CHECK(leaf.get("baseColor") == ParameterValue(glm::vec4(0, 0.5, 0, 1)));
    CHECK(leaf.alphaMode() == AlphaMode::Mask);
    CHECK(leaf.alphaCutoff() == 0.25f);
    CHECK(leaf.doubleSided());

    const Material& glossy = loadMaterial(R"({"emissiveFactor": [1, 0, 0], "extensions": {
        "KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}}})");
    CHECK(glossy.get("glossiness") == ParameterValue(0.5));
    CHECK(glossy.get("emissive") == ParameterValue(glm::vec3(1, 0, 0)));
    CHECK(glossy.texture("specularGlossinessMap").image);
}

TEST_CASE_METHOD(GltfMaterial, "every glTF material extension reaches the pbr effect") {
    members = R"(, "extensionsRequired": ["KHR_materials_emissive_strength", "KHR_materials_anisotropy"])";
    // Each number is one more than that of the effect's parameter before it.
    const Material& material = loadMaterial(R"({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0], "metallicFactor": 2, "roughnessFactor": 3,
                                 "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 4}, "emissiveFactor": [5, 5, 5], "emissiveTexture": {"index": 0},
        "occlusionTexture": {"index": 0, "strength": 7},
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 6},
            "KHR_materials_ior": {"ior": 8},
            "KHR_materials_specular": {"specularFactor": 9, "specularColorFactor": [10, 10, 10],
                "specularTexture": {"index": 0}, "specularColorTexture": {"index": 0}},
            "KHR_materials_clearcoat": {"clearcoatFactor": 11, "clearcoatRoughnessFactor": 12,
                "clearcoatNormalTexture": {"index": 0, "scale": 13}, "clearcoatTexture": {"index": 0},
                "clearcoatRoughnessTexture": {"index": 0}},
            "KHR_materials_sheen": {"sheenColorFactor": [14, 14, 14], "sheenRoughnessFactor": 15,
                "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 0}},
            "KHR_materials_transmission": {"transmissionFactor": 16, "transmissionTexture": {"index": 0}},
            "KHR_materials_volume": {"thicknessFactor": 17, "attenuationColor": [19, 19, 19], "attenuationDistance": 20,
                "thicknessTexture": {"index": 0}},
            "KHR_materials_dispersion": {"dispersion": 18},
            "MOZ_lightmap": {"index": 0, "intensity": 29},
            "KHR_materials_iridescence": {"iridescenceFactor": 21, "iridescenceIor": 22,
                "iridescenceThicknessMinimum": 23, "iridescenceThicknessMaximum": 24,
                "iridescenceTexture": {"index": 0}, "iridescenceThicknessTexture": {"index": 0}},
            "KHR_materials_anisotropy": {"anisotropyStrength": 25, "anisotropyRotation": 26,
                "anisotropyTexture": {"index": 0}},
            "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 27,
                "diffuseTransmissionColorFactor": [28, 28, 28], "diffuseTransmissionTexture": {"index": 0},
                "diffuseTransmissionColorTexture": {"index": 0}}}})");
    float expected = 0;
    for (const char* name : {"baseColor",
                             "metallic",
                             "roughness",
                             "normalScale",
                             "emissive",
                             "emissiveStrength",
                             "occlusionStrength",
                             "ior",
                             "specular",
                             "specularColor",
                             "clearcoat",
                             "clearcoatRoughness",
                             "clearcoatNormalScale",
                             "sheenColor",
                             "sheenRoughness",
                             "transmission",
                             "thickness",
                             "dispersion",
                             "attenuationColor",
                             "attenuationDistance",
                             "iridescence",
                             "iridescenceIor",
                             "iridescenceThicknessMin",
                             "iridescenceThicknessMax",
                             "anisotropy",
                             "anisotropyRotation",
                             "diffuseTransmission",
                             "diffuseTransmissionColor",
                             "lightMapIntensity"}) {
        CAPTURE(name);
        expected += 1;
        CHECK(material.get(name).components.x == expected);
    }
    std::vector<std::string> unset;
    for (const EffectMap& map : material.effect()->description().maps)
        if (!material.texture(map.name).image) unset.push_back(map.name);
    CHECK(unset == std::vector<std::string>{"metallicMap", "roughnessMap", "opacityMap", "heightMap", "scalarMap"});
}

TEST_CASE_METHOD(GltfMaterial, "a glTF texture keeps its sampler, and its transform reads the same texel") {
    add("samplers", R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})");
    add("textures", R"({"source": 0, "sampler": 0})");
    const Texture& texture = loadMaterial(R"({"emissiveTexture": {"index": 1, "extensions": {"KHR_texture_transform": {
        "offset": [0.1, 0.2], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}}})")
                                 .texture("emissiveMap");
    CHECK(texture.sampler == Sampler{Wrap::Clamp, Wrap::Mirror, Filter::Nearest, Filter::Linear, MipFilter::Nearest});
    CHECK(texture.uvSet == 1);
    // In glTF's terms (0.5, 0.25) is scaled to (1, 0.75), turned to (0.75, -1) and moved to (0.85, -0.8).
    CHECK(texture.transform * glm::vec3(0.5, 1 - 0.25, 1) == Near(glm::vec2(0.85, 1 + 0.8)));
}

TEST_CASE_METHOD(GltfMaterial, "a glTF mesh with no normals is flat, and gets them only for a normal map") {
    // Two triangles that meet at a shallow angle.
    addFloats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0.125});
    addFloats("VEC2", 4, {0, 1, 1, 1, 0, 0, 1, 0});
    primitives = R"({"attributes": {"POSITION": 1, "TEXCOORD_0": 2}, "mode": 5, "material": 0})";
    lists["materials"] = {"{}"};
    CHECK(loadMesh().normals.empty());
    lists["materials"] = {R"({"normalTexture": {"index": 0}})"};
    const MeshData& mesh = loadMesh();
    CHECK(mesh.normals.at(mesh.indices[1]) == Near(glm::vec3(0, 0, 1)));
    CHECK(mesh.tangents.at(mesh.indices[1]) == Near(glm::vec4(1, 0, 0, 1)));
}

TEST_CASE_METHOD(GltfMaterial, "a glTF texture that cannot be had is reported and left out") {
    add("images", R"({"uri": "gone.png"})");
    add("images", R"({"uri": "unused.png"})");
    add("textures", R"({"source": 1})");
    const Material& material =
        loadMaterial(R"({"emissiveTexture": {"index": 1}, "occlusionTexture": {"index": 0, "texCoord": 2}})");
    CHECK_FALSE(material.texture("emissiveMap").image);
    CHECK_FALSE(material.texture("occlusionMap").image);
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[0].find("occlusionMap") != std::string::npos);
    CHECK(warnings[1].find("gone.png") != std::string::npos);
    CHECK_THROWS_AS(load({.strict = true}), Error);
}

TEST_CASE_METHOD(GltfMaterial, "EXT_texture_webp is read, or falls back in a build without it") {
    // A red pixel and a half-transparent blue one.
    add("images", R"({"uri": "data:image/webp;base64,UklGRiAAAABXRUJQVlA4TBMAAAAvAQAAEA8Q+z//D/yPChWI6H8AAA=="})");
    add("textures", R"({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
    const std::string material = R"({"emissiveTexture": {"index": 1}})";
    const auto image = loadMaterial(material).texture("emissiveMap").image;
    REQUIRE(image);
#if SHEAF_WITH_WEBP
    CHECK(image->pixel(0, 0) == glm::vec4(1, 0, 0, 1));
    CHECK(image->pixel(1, 0) == Near(glm::vec4(0, 0, 1, 128 / 255.0)));
    resources.setLimits({.imageSide = 1});
    checkError([&] { load({.strict = true}); }, ErrorCode::LimitExceeded, {"WebP", "2x1"});
#else
    CHECK(image->width() == 1);
#endif
}

TEST_CASE_METHOD(GltfMaterial, "KHR_texture_basisu's image takes the place of the plain one") {
    members = R"(, "extensionsRequired": ["KHR_texture_basisu"])";
    add("images", R"({"uri": "plain.png"})");
    add("textures", R"({"source": 1, "extensions": {"KHR_texture_basisu": {"source": 0}}})");
    CHECK(loadMaterial(R"({"emissiveTexture": {"index": 1}})").texture("emissiveMap").image);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(GltfBuilder, "integers of any width may stand in glTF, and text that looks like one is kept") {
    const std::string wide = "123456789012345678901234567890";
    members =
        R"(, "extras": [18446744073709551616, -9223372036854775809, 0.)" + wide + ", " + std::string(400, '9') + "]";
    lists["nodes"] = {R"({"name": "\" )" + wide + R"(", "translation": [-)" + wide + ", 0, 0]}"};
    const ModelNode& node = load().nodes.at(0);
    CHECK(node.name == "\" " + wide);
    CHECK(node.transform.translation.x == Approx(-1.2345678901e29));
    members = R"(, "extras": 0)" + wide;
    checkRefused(ErrorCode::InvalidData, {"invalid JSON"});
}

TEST_CASE_METHOD(GltfBuilder, "KHR_materials_variants names a part's other materials") {
    lists["materials"] = {R"({"name": "red"})", R"({"name": "blue"})"};
    members = R"(, "extensions": {"KHR_materials_variants": {"variants": [{"name": "Day"}, {"name": "Night"}]}})";
    primitives = R"({"attributes": {"POSITION": 0}, "material": 0, "extensions": {"KHR_materials_variants": {
        "mappings": [{"material": 1, "variants": [1]}, {"material": 0, "variants": [0]}]}}})";
    const ModelData& data = load();
    const MeshPart& part = data.geometries.at(0).parts.at(0);
    CHECK(data.variants == std::vector<std::string>{"Day", "Night"});
    CHECK(part.variants.at("Day") == part.material);
    CHECK(part.variants.at("Night")->name() == "blue");
}

TEST_CASE_METHOD(ResourceFixture, "glTF 1.0 is left to an earlier loader") {
    struct Earlier final : IResourceLoader {
        [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }
        [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
            return extension == ".old";
        }
        [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/,
                                                      LoadContext& /*context*/) const override {
            return std::make_shared<Model>(ModelData{.name = "earlier"});
        }
    };
    ResourceManager manager;
    manager.addLoader(std::make_shared<Earlier>());
    addBuiltinLoaders(manager);
    const std::string_view header("glTF\1\0\0\0\x0C\0\0\0", 12);
    CHECK(manager.loadFromMemory<Model>(std::as_bytes(std::span(header)), "model.old")->data().name == "earlier");
}
