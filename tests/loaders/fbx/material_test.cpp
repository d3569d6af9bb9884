#include "loaders/fbx/fbx_fixture.hpp"

namespace sheaf::test {
namespace {

struct FbxMaterialFixture : FbxFixture {
    FbxMaterialFixture() {
        writeImage("grey.png", {{64, 64, 64, 255}});
        writeImage("normal.png", {{128, 128, 255, 255}});
    }
    static std::string uvSet(const std::string& name, const std::string& uvs) {
        return layer("UV", "ByVertice", "Name: \"" + name + "\"\n" + array("UV", uvs));
    }
    /// On a square of its own.
    std::int64_t addMaterial(const FbxProperties& values,
                             const std::string& layers = uvSet("map1", "0,0,1,0,1,1,0,1")) {
        const auto node = addNode("a");
        addMesh(node, square() + layers);
        return connect(add("Material", "m", "", "ShadingModel: \"phong\"\n" + properties(values)), node);
    }
    std::int64_t addTexture(const std::string& file, std::int64_t target, const std::string& slot,
                            const FbxProperties& values = {}) {
        return connect(add("Texture", "", "", properties(values) + "RelativeFilename: \"" + file + "\"\n"), target,
                       slot);
    }
};

TEST_CASE_METHOD(FbxMaterialFixture,
                 "An FBX colour shows only where its texture is missing, and each program has its own conventions") {
    const FbxProperties phong{
        {"DiffuseColor", "1,0,1"}, {"DiffuseFactor", "0.5"}, {"SpecularColor", "1,1,1"}, {"ShininessExponent", "9"}};
    addTexture("grey.png", addMaterial(phong), "DiffuseColor",
               {{"WrapModeV", "1"}, {"Scaling", "2,3,1"}, {"Translation", "0.5,0,0"}});
    addTexture("gone.png", addMaterial(phong), "DiffuseColor");
    loadFbx();
    CHECK(material().effect() == Effect::classic());
    CHECK(value("diffuse") == glm::vec4(1));
    CHECK(value("specularPower").x == 9);
    const Texture& texture = material().texture("diffuseMap");
    CHECK(texture.sampler == Sampler{Wrap::Repeat, Wrap::Clamp});
    CHECK(texture.transform * glm::vec3(1) == glm::vec2(2.5, 3));
    CHECK(value("diffuse", 1) == Near(glm::vec4(halfGrey, 0, halfGrey, 1)));
    CHECK(warned("gone.png"));

    const std::string maya =
        properties({{"LastSaved|ApplicationName", "\"Maya\""}, {"LastSaved|ApplicationVersion", "\"2022\""}});
    loadFbx(replaced(text(), "Creator:", "SceneInfo:  {\n" + maya + "}\nCreator:"));
    CHECK(value("diffuse", 1) == glm::vec4(0.5, 0, 0.5, 1));

    creator = "Blender version 2.79";
    loadFbx();
    CHECK(material().texture("diffuseMap").transform * glm::vec3(2, 3, 1) == Near(glm::vec2(1.5, 1)));
}

TEST_CASE_METHOD(FbxMaterialFixture, "An embedded FBX image serves every texture that names its file") {
    // A blue one-pixel TGA, in two pieces.
    add("Video", "", "Clip", "RelativeFilename: \"blue.tga\"\nContent: ,\n\"AAACAAAAAAAA\",\n\"AAAAAQABABgA/wAA\"\n");
    const auto layered = connect(add("LayeredTexture", "", "", ""), addMaterial({}), "DiffuseColor");
    connect(add("Video", "", "Clip", "RelativeFilename: \"blue.tga\"\n"), addTexture("blue.tga", layered, ""));
    loadFbx();
    REQUIRE(material().texture("diffuseMap").image);
    CHECK(material().texture("diffuseMap").image->pixel(0, 0) == glm::vec4(0, 0, 1, 1));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(FbxMaterialFixture, "An FBX texture finds its UV set by name") {
    const std::string sets =
        uvSet("a", "0,0,0,0,0,0,0,0") + uvSet("b", "1,1,1,1,1,1,1,1") + uvSet("c", "2,2,2,2,2,2,2,2");
    const auto phong = addMaterial({}, sets);
    addTexture("grey.png", phong, "DiffuseColor", {{"UVSet", "\"c\""}});
    addTexture("grey.png", phong, "EmissiveColor", {{"UVSet", "\"a\""}});
    loadFbx();
    CHECK(material().texture("diffuseMap").uvSet == 1);
    CHECK(material().texture("emissiveMap").uvSet == 0);
    CHECK(parts[0].mesh->data().uvs[1].at(0) == glm::vec2(2));
}

TEST_CASE_METHOD(FbxMaterialFixture, "A normal map uses the tangents that the FBX file has") {
    const std::string layers = uvSet("a", "0,0,1,0,1,1,0,1") + layer("Normal", "AllSame", array("Normals", "0,0,1")) +
                               layer("Tangent", "AllSame", array("Tangents", "0,1,0")) +
                               layer("Binormal", "AllSame", array("Binormals", "1,0,0"));
    addTexture("normal.png", addMaterial({}, layers), "NormalMap");
    loadFbx();
    CHECK(parts[0].mesh->data().tangents.at(0) == glm::vec4(0, 1, 0, -1));
}

TEST_CASE_METHOD(FbxMaterialFixture, "Each exporter's way to say how opaque an FBX material is") {
    const auto [values, opacity] = GENERATE(table<FbxProperties, float>({
        {{{"TransparencyFactor", "1"}}, 1.0f},
        {{{"TransparencyFactor", "1"}, {"TransparentColor", "0,0,0"}}, 1.0f},
        {{{"TransparencyFactor", "1"}, {"TransparentColor", "0.25,0.25,0.25"}}, 0.75f},
        {{{"TransparencyFactor", "0.75"}}, 0.25f},
        {{{"TransparencyFactor", "1"}, {"Opacity", "0.5"}}, 0.5f},
    }));
    addMaterial(values);
    loadFbx();
    CHECK(value("diffuse").a == Approx(opacity));
}

TEST_CASE_METHOD(FbxMaterialFixture, "The physical materials of Maya, 3ds Max and Blender become pbr") {
    const auto [program, values] = GENERATE(table<std::string, FbxProperties>({
        {"Arnold",
         {{"Maya|baseColor", "1,0.5,0"},
          {"Maya|base", "0.5"},
          {"Maya|metalness", "0.25"},
          {"Maya|specularRoughness", "0.75"},
          {"Maya|emissionColor", "1,1,1"},
          {"Maya|emission", "0"}}},
        {"Stingray", {{"Maya|base_color", "0.5,0.25,0"}, {"Maya|metallic", "0.25"}, {"Maya|roughness", "0.75"}}},
        {"Physical",
         {{"3dsMax|Parameters|base_color", "0.5,0.25,0,1"},
          {"3dsMax|Parameters|metalness", "0.25"},
          {"3dsMax|Parameters|roughness", "0.25"},
          {"3dsMax|Parameters|roughness_inv", "1"}}},
        {"OpenPBR",
         {{"3dsMax|Parameters|base_color", "0.5,0.25,0,1"},
          {"3dsMax|Parameters|base_metalness", "0.25"},
          {"3dsMax|Parameters|specular_roughness", "0.75"}}},
        {"Blender (stable FBX IO) - 3.4.1",
         {{"DiffuseColor", "0.5,0.25,0"}, {"ReflectionFactor", "0.25"}, {"Shininess", "6.25"}}},
    }));
    creator = program;
    CAPTURE(creator);
    addMaterial(values);
    loadFbx();
    REQUIRE(material().effect() == Effect::pbr());
    CHECK(value("baseColor") == glm::vec4(0.5, 0.25, 0, 1));
    CHECK(value("metallic").x == 0.25);
    CHECK(value("roughness").x == 0.75);
    CHECK(glm::vec3(value("emissive")) == glm::vec3(0));
}

TEST_CASE_METHOD(FbxMaterialFixture, "Maps of physical FBX materials may be switched off, nested or glossiness") {
    const auto stingray =
        addMaterial({{"Maya|base_color", "1,1,1"}, {"Maya|use_color_map", "0"}, {"Maya|use_ao_map", "1"}});
    addTexture("grey.png", stingray, "Maya|TEX_color_map");
    addTexture("grey.png", stingray, "Maya|TEX_ao_map");
    const auto max = addMaterial({{"3dsMax|main|basecolor", "1,1,1,1"}, {"3dsMax|main|useGlossiness", "1"}});
    addTexture("grey.png", max, "3dsMax|main|glossiness_map");
    addTexture("normal.png", addTexture("", max, "3dsMax|main|bump_map"), "3dsMax|parameters|normal_map");
    loadFbx();
    CHECK(!material(0).texture("baseColorMap").image);
    CHECK(material(0).texture("occlusionMap").image);
    CHECK(material(1).texture("normalMap").image);
    REQUIRE(material(1).texture("roughnessMap").image);
    CHECK(material(1).texture("roughnessMap").image->pixel(0, 0).r == Approx(191.0 / 255));
}

} // namespace
} // namespace sheaf::test
