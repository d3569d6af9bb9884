#include "support/stage.hpp"

namespace sheaf::test {
namespace {

constexpr Sampler nearest{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::None};

std::shared_ptr<Image> grey(int value) {
    return image(1, {glm::u8vec4(value, value, value, 255)});
}

/// Red and green over blue and yellow.
Texture quadrants() {
    return {image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}), nearest};
}

struct SunlitStage : Stage {
    SunlitStage() { lights = {whiteSun()}; }
};

TEST_CASE_METHOD(SunlitStage, "A highlight has the height that GGX gives it") {
    // Head on, D V pi is 1 / (4 alpha^2), and the Fresnel term is F0.
    const auto material = std::make_shared<Material>();
    material->set("baseColor", glm::vec4(0, 0, 0, 1));
    CHECK(colorOf(material) == looks(white * 0.04f * 4.f));
    material->set("ior", 2.0);
    CHECK(colorOf(material) == looks(white / 9.f * 4.f));
    material->set("specularColor", red).set("specular", 0.5);
    CHECK(colorOf(material) == looks(red / 9.f * 2.f));
    material->set("baseColor", glm::vec4(0.2, 0.1, 0.05, 1)).set("metallic", 1);
    CHECK(colorOf(material) == looks({0.8, 0.4, 0.2}));

    const auto coated = matte(black);
    coated->set("clearcoat", 1).set("clearcoatRoughness", 0.5);
    CHECK(colorOf(coated) == looks(white * 0.04f * 4.f));

    const auto glossy = std::make_shared<Material>(Effect::specularGlossiness());
    glossy->set("diffuse", glm::vec4(0, 0, 0, 1)).set("specular", glm::vec3(0.2, 0.1, 0)).set("glossiness", 0.5);
    CHECK(colorOf(glossy) == looks({0.8, 0.4, 0}));
}

TEST_CASE_METHOD(SunlitStage, "Metallic and roughness come from one map or from two") {
    const auto packed = std::make_shared<Material>();
    packed->set("baseColor", glm::vec4(0.2, 0.1, 0.05, 1)).set("metallic", 1).set("roughness", 1);
    const auto separate = std::make_shared<Material>(*packed);
    packed->setTexture("metallicRoughnessMap", {image(1, {{0, 128, 255, 255}})});
    separate->setTexture("metallicMap", {grey(255)}).setTexture("roughnessMap", {grey(128)});
    CHECK(colorOf(packed) == looks({0.788, 0.394, 0.197}));
    CHECK(colorOf(separate) == colorOf(packed));
}

TEST_CASE_METHOD(Stage, "Emission, its strength and its map multiply; occlusion dims only the environment") {
    const auto material = matte();
    material->set("emissive", glm::vec3(0.25)).set("emissiveStrength", 2).setTexture("emissiveMap", quadrants());
    CHECK(colorOf(material, 0.5, 0.5) == looks(green / 2.f));

    const auto occluded = matte();
    occluded->setTexture("occlusionMap", {grey(51)});
    settings.environment = {};
    CHECK(colorOf(occluded) == looks(colorOf(matte()) * 0.2f));
    settings.environment.intensity = 0;
    lights = {whiteSun()};
    CHECK(colorOf(occluded) == looks(white));
}

TEST_CASE_METHOD(Stage, "A normal map leans the surface towards growing U and V, with or without tangents") {
    MeshData shape = makePlane({.normal = {0, 0, 1}});
    if (GENERATE(false, true)) shape.tangents.clear();
    const auto material = matte();
    material->setTexture("normalMap", {image(1, {{189, 209, 204, 255}})});
    add({mesh(shape), material});
    lights = {whiteSun({-0.48, -0.64, -0.6})};
    CHECK(colorAt(draw()) == looks(white));
    lights = {whiteSun({0.48, 0.64, -0.6})};
    CHECK(colorAt(draw()) == black);
}

TEST_CASE_METHOD(Stage, "A texture stands upright, and follows its transform") {
    const auto material = unlit({white, 1});
    Texture texture = quadrants();
    material->setTexture("baseColorMap", texture);
    CHECK(colorOf(material, -0.5, 0.5) == red);
    CHECK(colorOf(material, 0.5, -0.5) == yellow);
    texture.transform[2] = {0.5, 0};
    material->setTexture("baseColorMap", texture);
    CHECK(colorOf(material, -0.5, 0.5) == green);
}

TEST_CASE_METHOD(Stage, "A far texture shows the average of its light") {
    const auto material = unlit({white, 1});
    material->setTexture("baseColorMap",
                         {.image = image(2, {{255, 255, 255, 255}, {0, 0, 0, 255}}), .transform = glm::mat3x2(1000)});
    CHECK(colorOf(material) == looks(white / 2.f, 0.02));
}

TEST_CASE_METHOD(Stage, "Parallax shifts a texture by the depth times the slope of the view") {
    // Seen 45 degrees from the right, a point 0.2 below the surface shows the texel 0.2 to its left.
    const auto material = std::make_shared<Material>(GENERATE(Effect::pbr(), Effect::classic()));
    const bool isPbr = material->effect() == Effect::pbr();
    material->setTexture(isPbr ? "baseColorMap" : "diffuseMap", quadrants());
    material->set("parallax", 0.4).setTexture("heightMap", {grey(128)});
    settings = plainSettings(200);
    settings.shading = Shading::Unlit;
    camera.transform = Transform::lookingAt({10, 0, 10}, {0, 0, 0});
    const double edge = 0.2 * 2 * std::sqrt(0.5);
    CHECK(colorOf(material, edge - 0.015, 0.5) == red);
    CHECK(colorOf(material, edge + 0.015, 0.5) == green);
}

TEST_CASE_METHOD(SunlitStage, "A mask cuts at its cutoff, and backs show only when asked for") {
    const auto material = matte();
    material->set("baseColor", glm::vec4(white, 0.4));
    CHECK(colorOf(material) == looks(white));
    material->setAlphaMode(AlphaMode::Mask, 0.41f);
    CHECK(colorOf(material) == black);
    material->setAlphaMode(AlphaMode::Mask, 0.39f);
    CHECK(colorOf(material) == looks(white));

    add({mesh(makePlane({.normal = {0, 0, -1}})), material});
    CHECK(colorAt(draw()) == black);
    material->setDoubleSided(true);
    CHECK(colorAt(draw()) == looks(white));
}

TEST_CASE_METHOD(Stage, "Glass tints what is behind it by Beer's law") {
    add({square(2), unlit({white, 1})}, at(0, 0, -1));
    const auto glass = matte();
    glass->set("transmission", 1).set("roughness", 0).set("baseColor", glm::vec4(1, 1, 0.5, 1));
    CHECK(colorOf(glass) == looks({1, 1, 0.5}));
    glass->set("thickness", 0.4).set("attenuationDistance", 0.2).set("attenuationColor", glm::vec3(0.5, 1, 1));
    CHECK(colorOf(glass) == looks({0.25, 1, 0.5}));
}

TEST_CASE_METHOD(SunlitStage,
                 "The classic effect multiplies its diffuse and detail maps, and has gloss only if asked") {
    const auto material = std::make_shared<Material>(Effect::classic());
    material->set("diffuse", glm::vec4(0.8, 0.8, 0.8, 1)).setTexture("diffuseMap", quadrants());
    CHECK(colorOf(material, 0.5, -0.5) == looks(yellow * 0.8f));
    material->setTexture("detailMap", {grey(64)});
    CHECK(colorOf(material, 0.5, -0.5) == looks(yellow * 0.4f));

    // A power of 30 is a roughness of 0.5.
    material->set("diffuse", glm::vec4(0, 0, 0, 1)).set("specular", glm::vec3(0.5)).set("specularPower", 30);
    CHECK(colorOf(material) == looks(white * 0.16f));
    material->setTexture("specularMap", {grey(0)});
    CHECK(colorOf(material) == black);

    CHECK_FALSE(material->doubleSided());
    CHECK(material->setAlphaMode(AlphaMode::Blend).doubleSided());
}

TEST_CASE_METHOD(SunlitStage, "A material with every feature and map compiles") {
    const auto material = std::make_shared<Material>();
    for (const char* feature : {"clearcoat", "transmission", "dispersion", "iridescence", "anisotropy", "specular"})
        material->set(feature, 0.5);
    material->set("sheenColor", blue).set("emissive", red);
    for (const EffectMap& map : material->effect()->description().maps)
        material->setTexture(map.name, {image(1, {glm::u8vec4(map.defaultValue * 255.f)})});
    lights.push_back({{.type = LightType::Point}, {0, 0, 2}});
    settings.environment = {};
    settings.ambientOcclusion.strength = 1;
    manager = MeshRenderManager(*device, {.onWarning = {}});
    CHECK(colorOf(material).r > 0.9);
}

TEST_CASE_METHOD(Stage, "Far away a texture averages in linear light, the right way up") {
    // Stripes of a pixel, which are red in the top half and green below. One side is odd.
    std::vector<glm::u8vec4> pixels(std::size_t{512} * 513, {0, 0, 0, 255});
    for (std::size_t i = 0; i < pixels.size(); i += 2) pixels[i][i >= pixels.size() / 2] = 255;
    const auto striped = unlit({white, 1});
    striped->setTexture("baseColorMap",
                        {std::make_shared<Image>(ImageFormat{512, 513}, std::as_bytes(std::span(pixels)))});
    CHECK(colorOf(striped, 0, 0.5) == looks(red / 2.f));
    CHECK(colorOf(striped, 0, -0.5) == looks(green / 2.f));
}

} // namespace
} // namespace sheaf::test
