#include "support/stage.hpp"

namespace sheaf::test {
namespace {

std::shared_ptr<Material> materialOf(EffectDescription description) {
    return std::make_shared<Material>(std::make_shared<Effect>(std::move(description)));
}

std::shared_ptr<Image> pixel(const glm::vec3& color) {
    return image(1, {glm::u8vec4(color * 255.f, 255)});
}

TEST_CASE_METHOD(Stage, "A surface effect has defaults, techniques, maps and per-instance parameters") {
    const auto material = materialOf({.name = "mine",
                                      .surface = shader("mine.glsl", R"(#define UNLIT
        void surface(inout Surface s) {
            s.baseColor.rgb = material.color * float(material.count) * tone().rgb + s.instanceParameters.rgb;
        #ifdef FLIP
            s.baseColor.rgb = s.baseColor.bgr;
        #endif
        })"),
                                      .parameters = {{"color", glm::vec3(0.25, 0.25, 0)}, {"count", 2}},
                                      .maps = {{"tone"}},
                                      .techniques = {{"straight"}, {"flipped", {"FLIP"}}}});
    CHECK(colorOf(material) == looks({0.5, 0.5, 0}));
    material->set("count", 4).setTexture("tone", {pixel(red)});
    CHECK(colorOf(material) == looks(red));
    material->setTechnique("flipped");
    CHECK(colorOf(material) == looks(blue));
    add({square(), material}, {}, {.parameters = {green, 0}});
    CHECK(colorAt(draw()) == looks(blue + green));

    checkError([&] { material->set("colour", red); }, ErrorCode::InvalidArgument, {"colour", "color, count"});
    checkError([&] { material->set("color", 1.0); }, ErrorCode::InvalidArgument, {"vec3"});
}

TEST_CASE_METHOD(Stage, "A displaced surface is lit, casts its shadow, and is not culled where it has moved to") {
    const auto material = materialOf({.name = "moved",
                                      .surface = shader("s", "void surface(inout Surface s) { s.roughness = 1.0; }"),
                                      .parameters = {{"shift", glm::vec3(-5, 0, 0)}},
                                      .displacement = shader("d", "void displace(inout Vertex v) {"
                                                                  "v.position += material.shift * v.time; }"),
                                      .displacementReach = 5});
    lights = {whiteSun({1, 0, -1})};
    add({square(0.4f), material}, at(5, 0, 0.5));
    add({square(2), matte()});
    CHECK(colorAt(draw(), 0.5) == looks(glm::vec3(0.7071f)));
    settings.time = 1;
    const Image picture = draw();
    CHECK(colorAt(picture, 0.5) == black);
    CHECK(colorAt(picture) == looks(glm::vec3(0.69f), 0.02));
}

TEST_CASE_METHOD(Stage, "A shader error names the file and line, and the next frame works") {
    const auto broken = materialOf(
        {.name = "broken",
         .surface = shader("toon.glsl", "void surface(inout Surface s) {\n\n    s.brokenOnPurpose = 1;\n}")});
    const PartId part = manager.addPart({square(), broken});
    manager.submit(part, {});
    checkError([&] { return draw(); }, ErrorCode::Shader, {"toon.glsl:3"});
    CHECK(colorOf(unlit({green, 1})) == green);
}

TEST_CASE_METHOD(Stage, "Programs from tutorials work as materials") {
    const std::string version = GENERATE("#version 330 core\n", "#version 300 es\n");
    const std::string position = GENERATE("projection * view * model", "mvpMat", "u_MVPMatrix");
    const auto vertex = shader("t.vert", version + R"(
        layout (location = 0) in vec3 aPos;
        layout (location = 1) in vec3 aNormal;
        layout (location = 2) in vec2 aUv;
        uniform mat4 model, view, projection, mvpMat, u_MVPMatrix;
        out vec3 shown;
        void main() { shown = vec3(step(0.5, aUv), aNormal.z); gl_Position = )" +
                                             position + " * vec4(aPos, 1.0); }");
    const auto fragment = shader("t.frag", version + R"(
        in vec3 shown;
        uniform float level;
        out vec4 FragColor;
        void main() { FragColor = vec4(step(0.5, shown) * level, 1.0); })");
    const auto material =
        materialOf({.name = "plain", .program = PlainProgram{vertex, {}, fragment}, .parameters = {{"level", 0.6}}});
    const PartId part = manager.addPart({square(), material});
    manager.addInstance(part, at(-0.5, 0));
    manager.addInstance(part, at(0.5, 0));
    const Image picture = draw();
    CHECK(device->statistics().drawCalls == 2);
    // What such a shader writes is what the screen shows.
    CHECK(picture.pixel(4, 44) == Near(glm::vec4(0, 0, 0.6, 1), 0.005));
    CHECK(picture.pixel(60, 20) == Near(glm::vec4(0.6, 0.6, 0.6, 1), 0.005));
}

TEST_CASE_METHOD(Stage, "A plain program's samplers are bound by slot, by name, or by kind and number") {
    const auto colorFrom = [&](const std::string& samplers, const std::string& chosen) {
        const auto fragment = shader("f", "uniform sampler2D " + samplers + ";\nout vec4 color;\n" +
                                              "void main() { color = texture(" + chosen + ", vec2(0.5)); }");
        const auto vertex = std::make_shared<Shader>(Shader::builtin("sheaf/plain/textured.vert"));
        const auto material = materialOf({.name = "plain",
                                          .program = PlainProgram{vertex, {}, fragment},
                                          .maps = {{"diffuseA"}, {"specularA"}, {"diffuseB"}, {"specularB"}}});
        material->setTexture("diffuseA", {pixel(red)}).setTexture("specularA", {pixel(green)});
        material->setTexture("diffuseB", {pixel(blue)}).setTexture("specularB", {pixel(yellow)});
        return colorOf(material);
    };
    CHECK(colorFrom("first, second", "second") == green);
    CHECK(colorFrom("diffuseB", "diffuseB") == blue);
    CHECK(colorFrom("texture_diffuse1", "texture_diffuse1") == red);
    CHECK(colorFrom("texture_diffuse2", "texture_diffuse2") == blue);
    CHECK(colorFrom("texture_specular2", "texture_specular2") == yellow);
}

TEST_CASE_METHOD(Stage, "A plain program may have a geometry stage where the device has one") {
    const auto vertex = shader("v", "layout(location = 0) in vec3 p; uniform mat4 mvpMat;"
                                    "void main() { gl_Position = mvpMat * vec4(p, 1.0); }");
    const auto geometry = shader("move.geom", R"(layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; ++i) { gl_Position = gl_in[i].gl_Position + vec4(1, 0, 0, 0); EmitVertex(); }
        })");
    const auto fragment = shader("f", "out vec3 color; void main() { color = vec3(1.0); }");
    add({square(), materialOf({.name = "plain", .program = PlainProgram{vertex, geometry, fragment}})});
    if (device->capabilities().geometryShaders) {
        CHECK(colorAt(draw(), 0.8) == white);
        CHECK(colorAt(draw()) == black);
    } else {
        checkError([&] { return draw(); }, ErrorCode::Unsupported, {"move.geom"});
    }
}

TEST_CASE_METHOD(Studio, "What an effect discards casts no shadow, and is not in the data") {
    const auto code = shader("half", "void surface(inout Surface s) { if (s.uv.x < 0.5) discard; }");
    const NodeId half =
        scene.add({square(2), std::make_shared<Material>(std::make_shared<Effect>(EffectDescription{"half", code}))});
    const NodeId wall = scene.add({square(2), matte()}, {.transform = at(0, 0, -1)});
    scene.add(whiteSun().light);
    settings.outputs.ids = true;
    const Capture capture = engine.capture(scene, camera, settings);
    CHECK(colorAt(*capture.color, -0.5) == looks(white));
    CHECK(capture.ids[32 * 64 + 16] == wall.index);
    CHECK(capture.ids[32 * 64 + 48] == half.index);
}

TEST_CASE_METHOD(Studio, "A plain program's own uniforms win over those of the frame") {
    const auto vertex = shader("own.vert", "layout(location = 0) in vec3 position; uniform mat4 mvpMat;\n"
                                           "void main() { gl_Position = mvpMat * vec4(position, 1.0); }");
    const auto fragment = shader("own.frag", "uniform sampler2D brdfTable; out vec4 color;\n"
                                             "void main() { color = texture(brdfTable, vec2(0.5)); }");
    const auto material = std::make_shared<Material>(std::make_shared<Effect>(
        EffectDescription{.name = "own", .program = PlainProgram{vertex, nullptr, fragment}, .maps = {{"brdfTable"}}}));
    material->setTexture("brdfTable", {image(1, {{0, 0, 255, 255}})});
    scene.add({square(), material});
    scene.add({square(2), matte()}, {.transform = at(0, 0, -1)});
    CHECK(colorAt(draw()) == looks(blue));
}

} // namespace
} // namespace sheaf::test
