#include "loaders/sample_files.hpp"

namespace sheaf::test {
namespace {

/// The tokens of a binary DirectX file.
std::string xName(const std::string& name, std::uint16_t code = 1) {
    return packed(code, static_cast<std::uint32_t>(name.size())) + name;
}
std::string xBlock(const std::string& name, const std::string& body) {
    return xName(name) + packed(std::uint16_t{10}) + body + packed(std::uint16_t{11});
}
std::string xString(const std::string& text) {
    return xName(text, 2) + packed(std::uint16_t{20});
}
template <class... Numbers>
std::string xList(Numbers... numbers) {
    return packed(std::uint16_t{(std::is_integral_v<Numbers> && ...) ? 6 : 7}, std::uint32_t{sizeof...(numbers)},
                  numbers...);
}

TEST_CASE_METHOD(ImportFixture, "DirectX effects give their textures in text, binary and compressed files") {
    writeImage("quad.png", {{255, 0, 0, 255}});
    writeImage("relief.png", {{128, 128, 255, 255}});
    const std::string text =
        replaced(replaced(sample("x-effect-instance/Models/model.X"), "..\\\\textures\\\\", ""), "EffectParamFloats {",
                 "EffectParamString { \"normalTexture\"; \"relief.png\"; }\n// Material {\nEffectParamFloats {");
    const std::string effect = xString("Lit.fx") +
                               xBlock("EffectParamString", xString("diffuseTexture") + xString("quad.png")) +
                               xBlock("EffectParamString", xString("normalTexture") + xString("relief.png"));
    const std::string binary =
        xBlock("Mesh", xList(3) + xList(0.f, 0.f, 0.f, 1.f, 0.f, 0.f, 0.f, 1.f, 0.f) + xList(1, 3, 0, 2, 1) +
                           xBlock("MeshMaterialList",
                                  xList(1, 1, 0) +
                                      xBlock("Material", xList(1.f, 1.f, 1.f, 1.f, 1.f, 0.f, 0.f, 0.f, 0.f, 0.f, 0.f) +
                                                             xBlock("EffectInstance", effect))));
    const auto size = static_cast<std::uint16_t>(binary.size());
    const std::string compressed =
        packed(16 + size, size, static_cast<std::uint16_t>(size + 7)) + "CK" + deflated(binary);

    for (const std::string& file : {text, replaced(text, "Material {\n1.0", "Material wood {\n1.0"),
                                    "xof 0303bin 0032" + binary, "xof 0303bzip0032" + compressed}) {
        CAPTURE(file);
        load("a.x", file);
        CHECK(material().texture("diffuseMap").image);
        CHECK(material().texture("normalMap").image);
        CHECK(warnings.empty());
    }
}

TEST_CASE_METHOD(ImportFixture, "A DirectX mesh gets the material that it names, and shares it") {
    const auto textMesh = [](const std::string& material) {
        return "Frame { Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,2,1;; MeshMaterialList { 1; 1; 0;; " + material +
               " } } }\n";
    };
    const std::string text = "xof 0303txt 0032\nMaterial bark { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }\n" +
                             textMesh("{ leaf }") + textMesh("// { leaf }\n{bark}") + textMesh("{leaf}") +
                             "Material leaf { 0;1;0;1;; 0; 0;0;0;; 0;0;0;; }";

    const auto binaryMesh = [](const std::string& material) {
        const std::string reference = packed(std::uint16_t{10}) + xName(material) + packed(std::uint16_t{11});
        return xBlock("Frame", xBlock("Mesh", xList(3) + xList(0.f, 0.f, 0.f, 1.f, 0.f, 0.f, 0.f, 1.f, 0.f) +
                                                  xList(1, 3, 0, 2, 1) +
                                                  xBlock("MeshMaterialList", xList(1, 1, 0) + reference)));
    };
    const auto binaryMaterial = [](const std::string& name, float green) {
        return xName("Material") + xBlock(name, xList(1 - green, green, 0.f, 1.f, 0.f, 0.f, 0.f, 0.f, 0.f, 0.f, 0.f));
    };
    const std::string binary = "xof 0303bin 0032" + binaryMaterial("bark", 0) + binaryMaterial("leaf", 1) +
                               binaryMesh("leaf") + binaryMesh("bark") + binaryMesh("leaf");

    for (const std::string& file : {text, binary}) {
        load("a.x", file);
        REQUIRE(parts.size() == 3);
        CHECK(material(0).name() == "leaf");
        CHECK(value("diffuse", 0) == glm::vec4(0, 1, 0, 1));
        CHECK(value("diffuse", 1) == glm::vec4(1, 0, 0, 1));
        CHECK(parts[2].material == parts[0].material);
        CHECK(warnings.empty());
    }
    load("a.x", replaced(text, "Material leaf", "Material frond"));
    CHECK(warnings.size() == 1);
    CHECK(warned("\"leaf\", which is missing"));
}

TEST_CASE_METHOD(ImportFixture, "A normal map that keeps X in alpha becomes an ordinary one") {
    const std::string file = replaced(sample("x-effect-instance/Models/model.X"), "EffectParamFloats {",
                                      "EffectParamString { \"normalTexture\"; \"relief.png\"; }\nEffectParamFloats {");
    const auto red = static_cast<std::uint8_t>(GENERATE(255, 0)), blue = static_cast<std::uint8_t>(GENERATE(230, 0));
    writeImage("relief.png", {{red, 128, blue, 204}, {red, 51, blue, 128}});
    load("a.x", file);
    CHECK_FALSE(material().texture("bumpMap").image);
    const auto& image = material().texture("normalMap").image;
    REQUIRE(image);
    CHECK(image->pixel(0, 0) == Near(glm::vec4(0.8, 0.5, 0.9, 1), 0.005));
    CHECK(image->pixel(1, 0) == Near(glm::vec4(0.5, 0.2, 0.9, 1), 0.005));
}

} // namespace
} // namespace sheaf::test
