#include "frame/environments.hpp"
#include "support/resource_fixture.hpp"

namespace sheaf::test {
namespace {

constexpr double luxOfWhite = std::numbers::pi;
constexpr glm::u8vec4 redTexel(255, 0, 0, 255), greenTexel(0, 255, 0, 255);

TEST_CASE_METHOD(Stage, "A lightmap replaces the environment's diffuse light, and lights add to it", "[lightmap]") {
    const auto effect = GENERATE(Effect::pbr(), Effect::classic(), Effect::specularGlossiness());
    const auto material = std::make_shared<Material>(effect);
    if (effect == Effect::pbr())
        material->set("specular", 0);
    else
        material->set("specular", black);
    material->setTexture("lightMap", {.image = image(4, {redTexel, redTexel, greenTexel, greenTexel}), .uvSet = 1});
    material->set("lightMapIntensity", luxOfWhite / 2);
    MeshData wall = square(2)->data();
    for (const glm::vec2& uv : wall.uvs[0]) wall.uvs[1].push_back(1.f - uv);
    add({mesh(wall), material});

    CHECK(colorAt(draw(), -0.5) == looks(green / 2.f));
    settings.environment = {panoramaOf([](const glm::vec3&) { return blue; }, 16)};
    CHECK(colorAt(draw(), -0.5) == looks(green / 2.f));
    lights = {whiteSun()};
    lights[0].light.intensity /= 4;
    CHECK(colorAt(draw(), -0.5) == looks(green / 2.f + 0.25f));
}

TEST_CASE_METHOD(Stage, "A mirror with a lightmap still shows the environment", "[lightmap]") {
    const auto mirror = std::make_shared<Material>();
    mirror->set("metallic", 1).set("roughness", 0).setTexture("lightMap", {image(1, {redTexel})});
    settings.environment = {panoramaOf([](const glm::vec3&) { return blue; }, 16)};
    CHECK(colorOf(mirror) == looks(blue));
}

TEST_CASE_METHOD(Stage, "A user's effect can give baked light", "[lightmap]") {
    const auto effect = std::make_shared<Effect>(EffectDescription{.name = "baked", .surface = shader("baked", R"(
        #define BAKED_LIGHT
        #define SPECULAR
        void surface(inout Surface s) { s.specular = 0.0; s.bakedLight = vec3(pi, pi / 2.0, 0.0); })")});
    CHECK(colorOf(std::make_shared<Material>(effect)) == looks({1, 0.5, 0}));
}

TEST_CASE_METHOD(ResourceFixture, "A lightmap comes from glTF, and is saved in a material's file", "[lightmap]") {
    resources.save(*greyPixel(77), at("baked.png"));
    folder.write("room.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["MOZ_lightmap"],
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1}, "material": 0}]}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3", "bufferView": 0},
                      {"componentType": 5126, "count": 3, "type": "VEC2", "bufferView": 0}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36,
                     "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
        "materials": [{"extensions": {"MOZ_lightmap": {"index": 0, "texCoord": 1, "intensity": 2.5}}}],
        "textures": [{"source": 0}], "images": [{"uri": "baked.png"}]})");
    const auto model = resources.load<Model>(at("room.gltf"));
    resources.save(*model->data().geometries[0].parts[0].material, at("saved.mat"));

    const auto saved = resources.load<Material>(at("saved.mat"));
    const Texture& map = saved->textures()[Effect::pbr()->mapIndex("lightMap")];
    REQUIRE(map.image);
    CHECK(map.image->pixel(0, 0).r == Approx(77 / 255.f).margin(1e-4));
    CHECK(map.uvSet == 1);
    CHECK(saved->get("lightMapIntensity") == ParameterValue(2.5));
    CHECK(warnings.empty());
}

} // namespace
} // namespace sheaf::test
