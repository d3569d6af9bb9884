#include "frame/reference_scenes.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::test {
namespace {

constexpr glm::dvec3 ballPlace(-0.35, 0.6, 0);

Texture chequers(const glm::u8vec4& first, const glm::u8vec4& second) {
    return {image(2, {first, second, second, first}), {.magnify = Filter::Nearest}};
}

Texture tiled(Texture texture, const glm::vec2& times) {
    texture.transform = glm::mat3x2(times.x, 0, 0, times.y, 0, 0);
    return texture;
}

std::shared_ptr<Material> patterned(const Texture& texture) {
    const auto material = std::make_shared<Material>();
    material->set("roughness", 0.9).setTexture("baseColorMap", texture);
    return material;
}

/// Blue above and brown below, with a warm patch of bright light.
std::shared_ptr<Image> evening() {
    constexpr int width = 64, height = 32;
    std::vector<glm::vec3> light;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool isLamp = std::abs(x - 44) < 3 && std::abs(y - 9) < 2;
            const glm::vec3 sky =
                glm::mix(glm::vec3(0.1f, 0.25f, 0.8f), glm::vec3(0.9f, 0.7f, 0.6f), static_cast<float>(y) / 16);
            light.push_back(isLamp ? glm::vec3(30, 20, 8) : y < height / 2 ? sky : glm::vec3(0.2f, 0.12f, 0.05f));
        }
    }
    return std::make_shared<Image>(ImageFormat{width, height, 3, ChannelType::Float32},
                                   std::as_bytes(std::span(light)));
}

void makeMetal(StillLife& life) {
    life.paint->set("baseColor", glm::vec4(0.9, 0.7, 0.35, 1)).set("metallic", 1).set("roughness", 0.25);
}

void makeGlass(StillLife& life) {
    life.paint->set("baseColor", glm::vec4(1)).set("roughness", 0).set("transmission", 1).set("thickness", 0.8);
}

void makeDark(StillLife& life) {
    life.paint->set("baseColor", glm::vec4(0.03, 0.02, 0.1, 1)).set("roughness", 0.8);
}

void turnLightsDown(StillLife& life) {
    life.scene.remove(life.sun);
    life.settings.environment.intensity = 0.1f;
}

std::vector<ReferenceScene> materialScenes() {
    return {{"metal", makeMetal},
            {"normal_map",
             [](StillLife& life) {
                 const Texture dents = chequers({200, 128, 230, 255}, {56, 128, 230, 255});
                 life.paint->setTexture("normalMap", tiled(dents, {6, 3}));
             }},
            {"emissive", [](StillLife& life) { life.paint->set("emissive", glm::vec3(0.1, 0.8, 0.3)); }, makeDark},
            {"specular",
             [](StillLife& life) { life.paint->set("ior", 2.6).set("specularColor", glm::vec3(0.2, 2, 0.4)); },
             makeDark},
            {"clearcoat", [](StillLife& life) { life.paint->set("clearcoat", 1); }, makeDark},
            {"sheen",
             [](StillLife& life) { life.paint->set("sheenColor", glm::vec3(1, 0.4, 0.8)).set("sheenRoughness", 0.4); },
             makeDark},
            {"iridescence", [](StillLife& life) { life.paint->set("iridescence", 1).set("iridescenceIor", 1.8); },
             [](StillLife& life) { life.paint->set("baseColor", glm::vec4(0.3, 0.3, 0.3, 1)).set("metallic", 1); }},
            {"anisotropy", [](StillLife& life) { life.paint->set("anisotropy", 0.9); }, makeMetal},
            {"transmission", makeGlass},
            {"diffuse_transmission",
             [](StillLife& life) {
                 life.paint->set("diffuseTransmission", 0.7)
                     .set("diffuseTransmissionColor", glm::vec3(1, 0.7, 0.2))
                     .set("thickness", 1.2);
             }},
            {"volume",
             [](StillLife& life) {
                 life.paint->set("attenuationColor", glm::vec3(0.1, 0.7, 0.4)).set("attenuationDistance", 0.8);
             },
             makeGlass},
            {"dispersion", [](StillLife& life) { life.paint->set("dispersion", 20); }, makeGlass},
            {"cut_out", [](StillLife& life) { life.paint->setAlphaMode(AlphaMode::Mask).setDoubleSided(true); },
             [](StillLife& life) {
                 life.paint->setTexture("baseColorMap", tiled(chequers(glm::u8vec4(255), {255, 255, 255, 0}), {4, 2}));
             }},
            {"blended",
             [](StillLife& life) {
                 life.paint->set("baseColor", glm::vec4(0.7, 0.1, 0.08, 0.5)).setAlphaMode(AlphaMode::Blend);
             }},
            {"classic", [](StillLife& life) {
                 const auto phong = std::make_shared<Material>(Effect::classic());
                 phong->set("diffuse", glm::vec4(0.1, 0.4, 0.1, 1))
                     .set("specular", glm::vec3(0.8f))
                     .set("specularPower", 90);
                 life.scene.setStyle(life.ball, {.material = phong});
             }}};
}

std::vector<ReferenceScene> lightScenes() {
    return {{"shadows", [](StillLife& life) { life.settings.shadows.enabled = true; },
             [](StillLife& life) { life.settings.shadows.enabled = false; }},
            {"local_lights",
             [](StillLife& life) {
                 life.scene.add(Light{.type = LightType::Point, .color = {1, 0.6, 0.3}, .intensity = 4},
                                {.transform = at(0.5, 1.3, 0.9)});
                 life.scene.add(
                     Light{.type = LightType::Spot, .color = {0.3, 0.5, 1}, .intensity = 25, .outerConeDegrees = 25},
                     {.transform = Transform::lookingAt({-2, 2.5, 1}, ballPlace)});
             },
             turnLightsDown},
            {"sky",
             [](StillLife& life) {
                 life.settings.environment.map = evening();
                 life.settings.background = Background::sky();
             },
             makeMetal},
            {"ambient_occlusion",
             [](StillLife& life) { life.settings.ambientOcclusion = {.strength = 2, .radius = 0.5f}; },
             [](StillLife& life) { life.scene.remove(life.sun); }},
            {"fog", [](StillLife& life) { life.settings.fog.density = 0.15f; }}};
}

std::vector<ReferenceScene> pictureScenes() {
    return {{"aces", [](StillLife& life) { life.settings.toneMapping = ToneMapping::Aces; }},
            {"bloom", [](StillLife& life) { life.settings.bloom = 0.15f; },
             [](StillLife& life) {
                 turnLightsDown(life);
                 life.paint->set("emissive", glm::vec3(1, 0.4, 0.1)).set("emissiveStrength", 5);
                 life.settings.antiAliasing = AntiAliasing::None;
             }},
            {"fxaa", [](StillLife& life) { life.settings.antiAliasing = AntiAliasing::Fxaa; },
             [](StillLife& life) { life.settings.antiAliasing = AntiAliasing::None; }},
            {"supersampling", [](StillLife& life) { life.settings.supersampling = 3; },
             [](StillLife& life) { life.settings.antiAliasing = AntiAliasing::None; }},
            {"motion_blur",
             [](StillLife& life) {
                 life.settings.motionBlur = 1;
                 life.scene.setPosition(life.ball, ballPlace - glm::dvec3(0.3, 0, 0));
                 life.draw();
                 life.scene.setPosition(life.ball, ballPlace);
             }},
            {"section",
             [](StillLife& life) { life.settings.sectionPlanes = {{.point = {0, 0.8, 0}, .normal = {0, 1, 0.4}}}; }},
            {"outline", [](StillLife& life) { life.scene.setStyle(life.box, {.outlined = true}); }},
            {"normals", [](StillLife& life) { life.settings.shading = Shading::Normals; }},
            {"full_screen_pass", [](StillLife& life) {
                 life.settings.passes = {
                     {shader("bands.glsl", "vec4 process(vec2 uv) {\n"
                                           "    float band = 0.6 + 0.4 * cos(6.0 * sceneDepth(uv));\n"
                                           "    return sceneColor(uv) * vec4(vec3(band), 1.0);\n"
                                           "}")}};
             }}};
}

} // namespace

StillLife::StillLife() {
    settings = {.width = 160, .height = 120, .shadows = {.resolution = 512}};
    camera = Camera::lookingAt({0.2, 1.4, 3}, {0, 0.55, 0});
    paint->set("baseColor", glm::vec4(0.7, 0.1, 0.08, 1)).set("roughness", 0.35);

    const Texture tiles = chequers({200, 200, 200, 255}, {90, 90, 100, 255});
    const Texture stripes{image(2, {{235, 235, 235, 255}, {20, 20, 20, 255}}), {.magnify = Filter::Nearest}};
    scene.add({mesh(makePlane({.size = {3.2, 2.4}, .tiling = {4, 3}})), patterned(tiles)});
    scene.add({mesh(makePlane({.normal = {0, 0, 1}, .size = {2.4, 1.2}, .tiling = {6, 1}})), patterned(stripes)},
              {.transform = at(0, 0.6, -1.2)});
    ball = scene.add({mesh(makeSphere(0.6f)), paint}, {.transform = Transform::at(ballPlace)});
    box = scene.add({mesh(makeBox(glm::vec3(0.5f))), matte({0.1, 0.25, 0.7})},
                    {.transform = Pose{{0.7, 0.25, 0.2}, glm::angleAxis(0.6f, glm::vec3(0, 1, 0))}});
    sun = scene.add(Light{.intensity = 1.5f}, {.transform = Transform::lookingAt({-2, 3, 1.5}, {0, 0, 0})});
}

std::vector<ReferenceScene> referenceScenes() {
    std::vector<ReferenceScene> scenes;
    for (const auto& group : {materialScenes(), lightScenes(), pictureScenes()})
        scenes.insert(scenes.end(), group.begin(), group.end());
    return scenes;
}

} // namespace sheaf::test
