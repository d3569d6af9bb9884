#include "loaders/gltf/gltf_builder.hpp"

#include <sheaf/scene/scene.hpp>

namespace sheaf::test {
namespace {

/// A triangle with two morph targets, a spot light and both kinds of camera, and one animation of two seconds.
struct PointerFile : GltfBuilder {
    PointerFile() {
        resources.save(*greyPixel(9), at("grey.png"));
        add("images", R"({"mimeType": "image/png", "bufferView": )" + addView(readFile(at("grey.png"))) + "}");
        add("textures", R"({"source": 0})");
        members = R"(, "extensionsRequired": ["KHR_animation_pointer"], "extensions": {"KHR_lights_punctual": {
            "lights": [{"type": "point"}, {"type": "spot", "intensity": 7}]}})";
        lists["materials"] = {"{}", R"({"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {
            "scale": [2, -3], "rotation": 0.5}}}})"};
        lists["cameras"] = {R"({"type": "orthographic", "orthographic": {"ymag": 1}})",
                            R"({"type": "perspective", "perspective": {"yfov": 1}})"};
        lists["nodes"] = {
            R"({"name": "all", "mesh": 0, "camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}})",
            R"({"name": "plan", "camera": 0})"};
        primitives = R"({"attributes": {"POSITION": 0}, "material": 1, "targets": [{"POSITION": 0}, {"POSITION": 0}]})";
    }

    /// `values` are those of two keys.
    void drive(const std::string& pointer, const std::vector<float>& values) {
        const std::size_t width = values.size() / 2;
        addChannel(pointer, addFloats(width == 1 ? "SCALAR" : "VEC" + std::to_string(width), 2, values), "LINEAR");
    }

    void addChannel(const std::string& pointer, const std::string& output, const std::string& interpolation) {
        const std::string comma = count == 0 ? "" : ",";
        samplers += comma + R"({"input": )" + times + R"(, "output": )" + output + R"(, "interpolation": ")" +
                    interpolation + "\"}";
        channels += comma + R"({"sampler": )" + std::to_string(count++) +
                    R"(, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" +
                    pointer + "\"}}}}";
        lists["animations"] = {R"({"samplers": [)" + samplers + R"(], "channels": [)" + channels + "]}"};
    }

    /// As it is, or after it has been through a `.model` file.
    const ModelData& loadEitherWay() {
        load();
        if (GENERATE(false, true)) {
            resources.save(*model, at("saved.model"));
            model = resources.load<Model>(at("saved.model"));
        }
        CHECK(warnings.empty());
        return model->data();
    }

    std::string times = addFloats("SCALAR", 2, {0, 2}), samplers, channels;
    int count = 0;
};

TEST_CASE_METHOD(PointerFile, "glTF pointers move, morph and hide nodes") {
    drive("/nodes/0/translation", {0, 0, 0, 8, 0, 0});
    drive("/nodes/0/weights/1", {0, 1});
    addChannel("/nodes/1/extensions/KHR_node_visibility/visible", addArray<std::uint8_t>(uint8, "SCALAR", 2, {0, 200}),
               "STEP");
    CHECK(loadEitherWay().animations.at(0).end == 2);

    Scene scene;
    const PlaybackId playback = scene.play(scene.add(model), 0, {.time = 0.5});
    CHECK(scene.bounds().min == Near(glm::dvec3(2, 0, 0)));
    CHECK(scene.bounds().max == Near(glm::dvec3(3.25, 1.25, 0)));
    CHECK(scene.morphWeights(scene.find("all"))[0] == 0);
    CHECK_FALSE(scene.flags(scene.find("plan")).visible);
    scene.seek(playback, 2);
    CHECK(scene.flags(scene.find("plan")).visible);
}

TEST_CASE_METHOD(PointerFile, "glTF pointers drive lights and cameras, in Sheaf's units") {
    const std::string spot = "/extensions/KHR_lights_punctual/lights/1/";
    drive(spot + "color", {1, 0, 0, 0, 0, 1});
    drive(spot + "intensity", {0, 10});
    drive(spot + "range", {2, 4});
    drive(spot + "spot/innerConeAngle", {0, glm::radians(20.0f)});
    drive(spot + "spot/outerConeAngle", {0, glm::radians(60.0f)});
    drive("/cameras/1/perspective/yfov", {glm::radians(20.0f), glm::radians(80.0f)});
    drive("/cameras/1/perspective/znear", {1, 2});
    drive("/cameras/0/orthographic/ymag", {1, 5});
    drive("/cameras/0/orthographic/zfar", {10, 30});
    loadEitherWay();

    Scene scene;
    scene.play(scene.add(model), 0, {.time = 1});
    const Light light = scene.lights().at(0).light;
    CHECK(light.color == Near(glm::vec3(0.5, 0, 0.5)));
    CHECK(glm::vec4(light.intensity, light.range, light.innerConeDegrees, light.outerConeDegrees) ==
          Near(glm::vec4(5, 3, 10, 30)));
    const Lens eye = scene.camera(scene.children(scene.find("all")).back()).lens;
    const Lens plan = scene.camera(scene.find("plan")).lens;
    CHECK(glm::vec4(eye.fovDegrees, eye.nearPlane, plan.height, plan.farPlane) == Near(glm::vec4(50, 1.5, 6, 20)));

    load({.lights = false});
    Scene dark;
    dark.play(dark.add(model));
    CHECK(dark.lights().empty());
}

TEST_CASE_METHOD(PointerFile, "glTF pointers into a material name its parameters and maps") {
    drive("/materials/1/pbrMetallicRoughness/baseColorFactor", {0, 0, 0, 0, 1, 2, 3, 4});
    drive("/materials/1/normalTexture/scale", {0, 1});
    drive("/materials/1/extensions/KHR_materials_specular/specularColorFactor", {0, 0, 0, 1, 1, 1});
    drive("/materials/1/alphaCutoff", {0, 1});
    drive("/materials/1/normalTexture/extensions/KHR_texture_transform/offset", {0, 0, 1, 1});
    const ModelData& data = loadEitherWay();

    const std::vector<MaterialChannel>& all = data.animations.at(0).materialChannels;
    std::vector<std::pair<MaterialTarget, std::string>> targets;
    for (const MaterialChannel& channel : all) {
        CHECK(channel.material == data.geometries.at(0).parts.at(0).material);
        targets.emplace_back(channel.target, channel.name);
    }
    REQUIRE(targets == decltype(targets){{MaterialTarget::Parameter, "baseColor"},
                                         {MaterialTarget::Parameter, "normalScale"},
                                         {MaterialTarget::Parameter, "specularColor"},
                                         {MaterialTarget::AlphaCutoff, ""},
                                         {MaterialTarget::MapOffset, "normalMap"}});
    CHECK(all[0].curve.values == std::vector<float>{0, 0, 0, 0, 1, 2, 3, 4});
    CHECK(all[4].rest.scale == glm::vec2(2, -3));
    CHECK(all[4].rest.transform() == all[4].material->texture("normalMap").transform);
}

TEST_CASE_METHOD(PointerFile, "a glTF pointer that does nothing is left out, with a warning if it should have") {
    for (const char* idle : {"/materials/0/alphaCutoff", "/extensions/KHR_lights_punctual/lights/0/intensity",
                             "/cameras/1/perspective/aspectRatio", "/nodes/0/extras/health"})
        drive(idle, {0, 1});
    CHECK(load().animations.at(0).channels.empty());
    CHECK(model->data().animations.at(0).materialChannels.empty());
    CHECK(warnings.empty());

    const std::string wrong =
        GENERATE("/nodes/2/scale", "/nodes/0/weights/2", "/nodes/-1/scale", "/materials/1/name", "");
    drive(wrong, {0, 1});
    load();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].find('"' + wrong + '"') != std::string::npos);
}

TEST_CASE_METHOD(PointerFile, "a glTF pointer with values of the wrong width is refused") {
    drive("/materials/1/emissiveFactor", {0, 1});
    checkRefused(ErrorCode::InvalidData, {"emissive", "wrong count"});
}

} // namespace
} // namespace sheaf::test
