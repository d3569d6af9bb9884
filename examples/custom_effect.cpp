// Rippled, striped balls as a surface effect of your own, under a vignette pass: custom_effect OUT.png
#include <sheaf/sheaf.hpp>

#include <iostream>

namespace {

constexpr const char* stripes = R"(
void surface(inout Surface s) {
    float stripe = smoothstep(-0.05, 0.05, sin(s.uv.x * material.stripes * pi));
    s.baseColor.rgb = mix(vec3(0.85), material.color, stripe);
    s.roughness = 0.35;
})";

constexpr const char* ripples = R"(
void displace(inout Vertex v) {
    float phase = 14.0 * v.position.y + v.time + v.instanceOrigin.x;
    v.position += 0.04 * sin(phase) * v.normal;
    v.normal = normalize(v.normal - 0.56 * cos(phase) * (vec3(0.0, 1.0, 0.0) - v.normal * v.normal.y));
})";

constexpr const char* vignette = R"(
uniform float strength;
vec4 process(vec2 uv) {
    return sceneColor(uv) * vec4(vec3(1.0 - strength * dot(uv - 0.5, uv - 0.5)), 1.0);
})";

std::shared_ptr<sheaf::Shader> shader(const char* name, const char* text) {
    return std::make_shared<sheaf::Shader>(sheaf::Shader::File{name, text});
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: custom_effect OUT.png");

    const auto effect = std::make_shared<sheaf::Effect>(
        sheaf::EffectDescription{.name = "candy",
                                 .surface = shader("stripes", stripes),
                                 .parameters = {{"color", glm::vec3(0.8f, 0.03f, 0.03f)}, {"stripes", 16.0}},
                                 .displacement = shader("ripples", ripples),
                                 .displacementReach = 0.04f});

    // The three materials differ only in their parameters, so they are one batch.
    sheaf::Scene scene;
    const auto ball = std::make_shared<sheaf::Mesh>(sheaf::makeSphere(0.5f, 128));
    for (int i = 0; i < 3; ++i) {
        const auto material = std::make_shared<sheaf::Material>(effect);
        material->set("stripes", 8 << i);
        if (i == 1) material->set("color", glm::vec3(0.02f, 0.15f, 0.7f));
        scene.add({ball, material}, {.transform = sheaf::Transform::at({1.25 * (i - 1), 0.55, 0})});
    }
    scene.add({std::make_shared<sheaf::Mesh>(sheaf::makePlane({.size = {30, 30}}))});
    scene.add(sheaf::Light{.intensity = 2}, {.transform = sheaf::Transform::lookingAt({-2, 3, 1.5}, {0, 0, 0})});

    auto engine = sheaf::Engine::headless();
    const auto image = engine.renderImage(scene, sheaf::Camera::lookingAt({0, 2, 3.2}, {0, 0.45, 0}),
                                          {.environment = {.intensity = 0.5f},
                                           .passes = {{shader("vignette", vignette), {{"strength", 1.6}}}},
                                           .time = 1.5f});
    engine.resources().save(image, argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
