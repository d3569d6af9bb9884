#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <bit>
#include <charconv>
#include <numbers>
#include <random>

using namespace sheaf;
using namespace sheaf::test;
using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

namespace {

const std::string triangleObject = R"(VertexArray (attrib = "position") {float[3] {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}})";

struct OpenGex : ResourceFixture {
    /// Loads `text` with Y up, so that nothing is turned.
    const ModelData& load(const std::string& text) {
        model = fromText<Model>(R"(Metric (key = "up") {string {"y"}} )" + text, "model.ogex");
        return model->data();
    }

    /// Loads one node whose object holds `contents`.
    const std::vector<MeshPart>& loadParts(const std::string& contents, const std::string& inNode = "",
                                           const std::string& more = "") {
        return load("GeometryNode {ObjectRef {ref {$g}}" + inNode + "} GeometryObject $g {" + contents + "}" + more)
            .geometries.at(0)
            .parts;
    }

    const Material& loadMaterial(const std::string& material) {
        resources.add("grey.png", greyPixel(7));
        return *loadParts("Mesh {" + triangleObject + "}", "MaterialRef {ref {$m}}", "Material $m " + material)
                    .at(0)
                    .material;
    }

    double loadNumber(const std::string& data) {
        return load(R"(Node {Translation (kind = "x") {)" + data + "}}").nodes.at(0).transform.translation.x;
    }

    void checkRefused(const std::string& text, std::initializer_list<std::string_view> words,
                      ErrorCode code = ErrorCode::InvalidData) {
        checkError([&] { load(text); }, code, words);
    }

    std::shared_ptr<Model> model;
};

Indices indicesOf(const MeshPart& part) {
    return {part.indices().begin(), part.indices().end()};
}

} // namespace

TEST_CASE_METHOD(OpenGex, "OpenDDL literals of every form are read") {
    CHECK(loadNumber("float {-1_000.5e-1}") == -100.05);
    CHECK(loadNumber("f {+.5}") == 0.5);
    CHECK(loadNumber("float32 %named {0x3FC0_0000}") == 1.5);
    CHECK(loadNumber("float {-0X3f800000}") == -1);
    CHECK(loadNumber("half {0x4200}") == 3);
    CHECK(loadNumber("double {0x4004000000000000}") == 2.5);
    CHECK(loadNumber("int8 {-0b101}") == -5);
    CHECK(loadNumber("u16 {0o17}") == 15);
    CHECK(loadNumber(R"(unsigned_int32 {'A\n'})") == 0x410A);
    CHECK(loadNumber("float /* a */ [1] * { State {7} // b\r\n }") == 7);
    CHECK(load(R"(Node {Name {string {"a\"\t\x41" /**/ "\u00e9\U01F600//"}}})").nodes.at(0).name ==
          "a\"\tA\xC3\xA9\xF0\x9F\x98\x80//");
}

TEST_CASE_METHOD(OpenGex, "any OpenDDL float comes back from its bits or its shortest digits") {
    std::mt19937 random(3);
    for (int round = 0; round < 200; ++round) {
        const auto bits = static_cast<std::uint32_t>(random() & 0xBFFFFFFF);
        const auto value = std::bit_cast<float>(bits);
        char text[64];
        REQUIRE(loadNumber("float {0x" + std::string(text, std::to_chars(text, text + 64, bits, 16).ptr) + "}") ==
                value);
        REQUIRE(loadNumber("double {" + std::string(text, std::to_chars(text, text + 64, double{value}).ptr) + "}") ==
                value);
    }
}

TEST_CASE_METHOD(OpenGex, "unknown OpenGEX structures are skipped with all that they hold") {
    const ModelData& data = load(R"(
        Extension $e (applic = "x", flag, kind = float, blob = QUJ/RA==, to = $a%b) {
            Node {} string {"}"} type {u8, ref} base64 {QUJD//8=} bool {true, 0} Deeper {ref {null}}}
        Node $kept {Custom {float {1}}})");
    REQUIRE(data.nodes.size() == 1);
    CHECK(data.nodes[0].name == "kept");
}

TEST_CASE_METHOD(OpenGex, "OpenGEX mistakes are refused with their line") {
    checkRefused("\nNode {\n Transform {float[16] {{1, 2", {"model.ogex", "line 3", "incomplete"});
    checkRefused("Node {Scale {\nfloat[3] {{1, 2}}}}", {"line 2", "2 values, not 3"});
    checkRefused("Node {Scale {float {1, x, 3}}}", {"expected a number but found \"x, 3"});
    checkRefused("Node {Scale {float {0x100000000}}}", {"expected a number"});
    checkRefused("Node {Name {string {\"open}}}", {"a string that ends"});
    checkRefused("Node $a {}\nNode $a {}", {"line 2", "$a", "line 1"});
    checkRefused("GeometryNode {ObjectRef {ref {$gone}}}", {"ObjectRef", "$gone"});
    checkRefused("GeometryNode $n {ObjectRef {ref {$n}}}", {"where a GeometryObject belongs"});
    checkRefused(R"(Metric (key = "distance") {float {0}})", {"Metric", "size 0"});
    std::string deep;
    for (int i = 0; i < 100'000; ++i) deep += "A{";
    checkRefused(deep, {"Limits::nesting"}, ErrorCode::LimitExceeded);
    checkError([&] { loadParts("Mesh {" + triangleObject + "IndexArray {u8[3] {{0, 1, 3}}}}"); },
               ErrorCode::InvalidData, {"IndexArray names vertex 3 of 3"});
    checkError([&] { return fromText<Model>("// nothing", "empty.ogex"); }, ErrorCode::InvalidData, {"no OpenGEX"});
}

TEST_CASE_METHOD(OpenGex, "OpenGEX metrics apply once, in motion as at rest") {
    model = fromText<Model>(R"(
        Metric (key = "distance") {float {0.01}} Metric (key = "angle") {float {0.01745329252}}
        Metric (key = "time") {float {0.5}} Metric (key = "forward") {string {"-y"}}
        Node {Translation {float[3] {{100, 200, 300}}} Rotation %turn (kind = "z") {float {90}}
              Animation {Track (target = %turn) {Time {Key {float {2, 4}}} Value {Key {float {0, 180}}}}}})",
                            "model.ogex");
    const ModelData& data = model->data();
    CHECK(data.metadata.at("forward") == "-y");
    // Z is up unless the file says otherwise: (1, 3, 3) metres there is (1, 3, -3) here.
    CHECK(data.nodes.at(0).transform.apply({100, 0, 0}) == Near(glm::dvec3(1, 3, -3)));
    CHECK(data.stacks.at(0).transform().apply({100, 0, 0}) == Near(glm::dvec3(1, 3, -3)));
    const Animation& animation = data.animations.at(0);
    CHECK(animation.begin == 1);
    CHECK(animation.end == 2);
    CHECK(animation.channels.at(0).index == 1);
    CHECK(animation.channels[0].curve.values.at(1) == Approx(std::numbers::pi));
}

TEST_CASE_METHOD(OpenGex, "OpenGEX transforms of every kind multiply in order") {
    const auto place = [&](const std::string& steps) {
        return load("Node {" + steps + "}").nodes.at(0).transform.apply({1, 2, 3});
    };
    CHECK(place(R"(Translation (kind = "y") {float {5}} Scale (kind = "y") {float {2}})") == glm::dvec3(1, 9, 3));
    CHECK(place(R"(Scale {float[3] {{2, 3, 4}}} Translation (kind = "z") {float {1}})") == glm::dvec3(2, 6, 16));
    CHECK(place(R"(Rotation (kind = "x") {float {1.5707963}})") == Near(glm::dvec3(1, -3, 2)));
    CHECK(place("Rotation {float[4] {{1.5707963, 0, 5, 0}}}") == Near(glm::dvec3(3, 2, -1)));
    CHECK(place(R"(Rotation (kind = "quaternion") {float[4] {{0, 0, 1, 1}}})") == Near(glm::dvec3(-2, 1, 3)));
    CHECK(place("Transform {float[16] {{1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,7,1}}}") == glm::dvec3(3, 2, 10));
    CHECK(place("Transform {float[12] {{1,0,0, 1,1,0, 0,0,1, 0,0,7}}}") == glm::dvec3(3, 2, 10));
    CHECK(place("Transform {float[9] {{1,0,0, 1,1,0, 0,0,2}}}") == glm::dvec3(3, 2, 6));
    CHECK(place("Transform {float[6] {{1,0, 1,1, 0,7}}}") == glm::dvec3(3, 9, 3));
}

TEST_CASE_METHOD(OpenGex, "what applies to an OpenGEX object does not reach the node's children") {
    const ModelData& data = load(R"(
        GeometryNode $moved (shadow = true) {ObjectRef {ref {$g}} Translation (object, kind = "x") {float {4}} Node $a {}}
        GeometryNode $hidden (visible = false) {ObjectRef {ref {$g}} Node $b {}}
        GeometryObject $g (shadow = false, motion_blur = false) {Mesh {)" +
                                 triangleObject + "}}");
    REQUIRE(data.nodes.size() == 6);
    CHECK(data.geometries.size() == 1);
    CHECK(data.nodes[0].transform == Transform());
    CHECK(data.nodes[1].transform == Transform::at({4, 0, 0}));
    CHECK(data.nodes[1].geometry == 0U);
    CHECK(data.nodes[1].flags == NodeFlags{.motionBlur = false});
    CHECK(data.nodes[2].parent == 0U);
    CHECK(data.nodes[3].flags.visible);
    CHECK(data.nodes[4].flags == NodeFlags{.visible = false, .castShadow = false, .motionBlur = false});
    CHECK(data.nodes[5].parent == 3U);
}

TEST_CASE_METHOD(OpenGex, "OpenGEX index arrays have their own materials, restarts and winding") {
    const std::string square = R"(VertexArray (attrib = "position") {float[2] {{0, 0}, {1, 0}, {0, 1}, {1, 1}}})";
    const auto& parts =
        loadParts(R"(Mesh (lod = 1) {)" + triangleObject + R"(} Mesh (primitive = "triangle_strip") {)" + square + R"(
            VertexArray (attrib = "normal") {float[3] {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}}}
            IndexArray (material = 1, restart = 0xFFFFFFFFFFFFFFFF) {u64 {0, 1, 2, 3, 0xFFFFFFFFFFFFFFFF, 3, 2, 1}}
            IndexArray (front = "cw") {u8 {0, 1, 2}}})",
                  "MaterialRef (index = 1) {ref {$one}} MaterialRef {ref {$zero}}",
                  "Material $zero {} Material $one {} GeometryNode {ObjectRef {ref {$g}}}");
    REQUIRE(parts.size() == 2);
    CHECK(indicesOf(parts[0]) == Indices{0, 1, 2, 1, 3, 2, 3, 2, 1});
    CHECK(indicesOf(parts[1]) == Indices{0, 2, 1});
    CHECK(parts[0].material->name() == "one");
    CHECK(parts[1].material->name() == "zero");
    const MeshPart& ofOtherNode = model->data().geometries.at(1).parts.at(0);
    CHECK(ofOtherNode.mesh == parts[0].mesh);
    CHECK_FALSE(ofOtherNode.material);

    CHECK(indicesOf(loadParts(R"(Mesh (primitive = "line_strip") {)" + triangleObject + "}").at(0)) ==
          Indices{0, 1, 1, 2});
    CHECK(loadParts(R"(Mesh (primitive = "quads") {)" + square + "IndexArray {u8[4] {{0, 1, 3, 2}}}}")
              .at(0)
              .triangleCount() == 2);
}

TEST_CASE_METHOD(OpenGex, "OpenGEX vertex arrays, morphs and skins are kept") {
    const MeshData& mesh =
        loadParts(R"(Morph (index = 5, base = 2) {Name {string {"more"}}} Mesh {)" + triangleObject + R"(
        VertexArray (attrib = "normal") {float[3] {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}}
        VertexArray (attrib = "tangent") {float[3] {{8, 0, 0}, {8, 0, 0}, {8, 0, 0}}}
        VertexArray (attrib = "bitangent") {float[3] {{0, -8, 0}, {0, 8, 0}, {0, 8, 0}}}
        VertexArray (attrib = "texcoord[0]") {float[2] {{0, 0.25}, {0, 0}, {0, 0}}}
        VertexArray (attrib = "texcoord", index = 1) {float[2] {{0, 0.75}, {0, 0}, {0, 0}}}
        VertexArray (attrib = "color") {float[3] {{1, 0, 0}, {0, 0, 0}, {0, 0, 0}}}
        VertexArray (attrib = "position", morph = 2) {float[3] {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}}}
        VertexArray (attrib = "position", morph = 5) {float[3] {{0, 0, 4}, {1, 0, 4}, {0, 1, 4}}}
        Skin {Transform {float[4] {{2, 0, 0, 2}}}
              Skeleton {BoneRefArray {ref {$hip, $hip%knee}} Transform {float[6] {{1,0, 0,1, 0,0}, {1,0, 0,1, 0,3}}}}
              BoneCountArray {u8 {1, 5, 0}} BoneIndexArray {u8 {0, 0, 0, 0, 0, 1}}
              BoneWeightArray {float {1, 0.125, 0.125, 0.125, 0.125, 0.5}}}})",
                  "MorphWeight (index = 5) {float {0.5}}", "BoneNode $hip {BoneNode %knee {}}")
            .at(0)
            .mesh->data();
    CHECK(mesh.tangents.at(0) == glm::vec4(1, 0, 0, -1));
    CHECK(mesh.tangents[1] == glm::vec4(1, 0, 0, 1));
    CHECK(mesh.uvs[0].at(0).y == 0.25f);
    CHECK(mesh.uvs[1].at(0).y == 0.75f);
    CHECK(mesh.colors.at(0) == glm::vec4(1, 0, 0, 1));
    CHECK(mesh.morphTargets.at(0).positions.at(1) == glm::vec3(0, 0, 1));
    CHECK(mesh.morphTargets.at(1).positions.at(1) == glm::vec3(0, 0, 3));
    CHECK(mesh.morphTargets[1].name == "more");
    CHECK(mesh.influences.at(1).at(1).joints == glm::u16vec4(1, 0, 0, 0));
    CHECK(mesh.influences[1][1].weights == glm::vec4(0.5, 0, 0, 0));

    const ModelData& data = model->data();
    CHECK(data.nodes[0].morphWeights == Floats{0, 0.5});
    const Joint& knee = data.skins.at(*data.nodes[0].skin).joints.at(1);
    CHECK(data.nodes[knee.node].name == "knee");
    CHECK(knee.inverseBind.apply({1, 1, 0}) == glm::dvec3(2, -1, 0));
}

TEST_CASE_METHOD(OpenGex, "OpenGEX tracks keep their curves") {
    const Animation& animation = load(R"(Clip (index = 3) {Name {string {"jump"}}} Node {
        Translation %x (kind = "x") {float {0}} Scale %y (kind = "y") {float {1}}
        Rotation %q (kind = "quaternion") {float[4] {{0, 0, 0, 1}}}
        Animation (clip = 3, begin = 0x3F000000, end = 9) {
            Track (target = %x) {
                Time (curve = "bezier") {Key {float {0, 3}} Key (kind = "-control") {float {-1, 2}}
                                         Key (kind = "+control") {float {1, 4}}}
                Value (curve = "bezier") {Key {float {5, 6}} Key (kind = "-control") {float {7, 8}}
                                          Key (kind = "+control") {float {9, 10}}}}
            Track (target = %y) {Time {Key {float {0, 1, 2}}}
                Value (curve = "tcb") {Key {float {0, 6, 18}} Key (kind = "tension") {float {0, 0, 1}}
                    Key (kind = "continuity") {float {0, 0.5, 0}} Key (kind = "bias") {float {0, 0, 0}}}}
            Track (target = %q) {Time {Key {float {0, 1}}} Value {Key {float[4] {{0, 0, 0, 3}, {3, 0, 0, 0}}}}}}})")
                                     .animations.at(0);
    CHECK(animation.name == "jump");
    CHECK(animation.begin == 0.5f);
    CHECK(animation.end == 9);
    const Curve &bezier = animation.channels.at(0).curve, &tcb = animation.channels.at(1).curve;
    CHECK(bezier.arrivingTimes == Floats{-1, 2});
    CHECK(bezier.leavingTimes == Floats{1, 4});
    CHECK(bezier.arriving == Floats{7, 8});
    CHECK(bezier.leaving == Floats{9, 10});
    // The middle key arrives with the tangent (0.5 * 6 + 1.5 * 12) / 2 and leaves with (1.5 * 6 + 0.5 * 12) / 2.
    CHECK(tcb.interpolation == Interpolation::Bezier);
    CHECK(tcb.arriving == Floats{-1, 2.5, 18});
    CHECK(tcb.leaving == Floats{1, 8.5, 18});
    const Curve& chord = animation.channels.at(2).curve;
    CHECK(chord.leaving == Floats{1, 0, 0, 2, 3, 0, 0, 0});
    CHECK(chord.arriving == Floats{0, 0, 0, 3, 2, 0, 0, 1});

    checkRefused(R"(Node {Scale %s (kind = "x") {float {1}}
        Animation {Track (target = %s) {Time {Key {float {1, 0}}} Value {Key {float {1, 2}}}}}})",
                 {"times that run backwards"});
}

TEST_CASE_METHOD(OpenGex, "OpenGEX materials are classic unless they have physical attributes") {
    const Material& glass = loadMaterial(R"({
        Color (attrib = "diffuse") {float[3] {{1, 0.5, 0}}} Color (attrib = "opacity") {float[3] {{0.5, 0.5, 0.5}}}
        Color (attrib = "specular") {float[3] {{0, 0, 1}}} Param (attrib = "specular_power") {float {50}}
        Texture (attrib = "emission", texcoord = 1, x_address = "clamp") {
            string {"grey.png"} Translation (kind = "y") {float {0.5}} Scale (kind = "x") {float {2}}}})");
    CHECK(glass.effect() == Effect::classic());
    CHECK(glass.get("diffuse") == ParameterValue(glm::vec4(1, 0.5, 0, 0.5)));
    CHECK(glass.get("specular") == ParameterValue(glm::vec3(0, 0, 1)));
    CHECK(glass.get("specularPower") == ParameterValue(50.0));
    CHECK(glass.get("emissive") == ParameterValue(glm::vec3(1)));
    CHECK(glass.alphaMode() == AlphaMode::Blend);
    CHECK(glass.doubleSided());
    const Texture& texture = glass.texture("emissiveMap");
    CHECK(texture.uvSet == 1);
    CHECK(texture.sampler.wrapU == Wrap::Clamp);
    CHECK(texture.transform * glm::vec3(1, 1, 1) == glm::vec2(2, 1.5));

    const Material& steel = loadMaterial(R"((two_sided) {Color (attrib = "diffuse") {float[3] {{1, 0.5, 0}}}
        Param (attrib = "roughness") {float {0.25}} Texture (attrib = "metalness") {string {"grey.png"}}})");
    CHECK(steel.effect() == Effect::pbr());
    CHECK(steel.get("baseColor") == ParameterValue(glm::vec4(1, 0.5, 0, 1)));
    CHECK(steel.get("roughness") == ParameterValue(0.25));
    CHECK(steel.get("metallic") == ParameterValue(1.0));
    CHECK(steel.texture("metallicMap").image);
    CHECK(steel.doubleSided());
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(OpenGex, "an OpenGEX texture is found by a drive path, or by one with single backslashes") {
    resources.save(*greyPixel(9), at("maps/brick.png"));
    resources.addSearchPath(folder.path());
    for (const std::string path : {"//C/Art/maps/brick.png", R"(C:\Users\new\maps\brick.png)"})
        CHECK(loadMaterial(R"({Texture (attrib = "diffuse") {string {")" + path + "\"}}}").texture("diffuseMap").image);
}

TEST_CASE_METHOD(OpenGex, "OpenGEX lights and cameras become physical ones") {
    const ModelData& data = load(R"(Metric (key = "distance") {float {2}}
        LightNode {ObjectRef {ref {$sun}}} LightNode (shadow = false) {ObjectRef {ref {$sun}}}
        LightNode {ObjectRef {ref {$lamp}}} CameraNode {ObjectRef {ref {$new}}} CameraNode {ObjectRef {ref {$old}}}
        LightObject $sun (type = "infinite") {Color (attrib = "light") {float[3] {{1, 0, 0}}}}
        LightObject $lamp (type = "spot") {Param (attrib = "intensity") {float {0.5}}
            Atten {Param (attrib = "end") {float {10}}} Atten (curve = "inverse_square") {Param (attrib = "scale") {float {3}}}
            Atten (kind = "cos_angle") {Param (attrib = "begin") {float {1}} Param (attrib = "end") {float {0.5}}}}
        CameraObject $new {Param (attrib = "fovy") {float {1.5707963}} Param (attrib = "near") {float {1}}}
        CameraObject $old {Param (attrib = "fov") {float {2.1168138}}})");
    constexpr float pi = std::numbers::pi_v<float>;
    CHECK(data.lights.at(0) == Light{.color = {1, 0, 0}, .intensity = pi});
    CHECK_FALSE(data.lights.at(1).castShadow);
    const Light& lamp = data.lights.at(2);
    // Half of white, at 6 metres.
    CHECK(lamp.intensity / (6 * 6) == Approx(pi / 2));
    CHECK(lamp.range == 20);
    CHECK(lamp.outerConeDegrees == Approx(60));
    CHECK(data.cameras.at(0) == Lens{.fovDegrees = 90, .nearPlane = 2});
    CHECK(data.cameras.at(1).fovDegrees == Approx(90).margin(0.01));
}
