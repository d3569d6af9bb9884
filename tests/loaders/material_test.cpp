#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <random>

using namespace sheaf;
using test::checkError;
using test::greyPixel;
using test::readFile;
using test::ResourceFixture;

namespace {

constexpr std::string_view fiveKeys = R"({
  "Frag": "FragmentShader",
  "Name": "Wood",
  "Textures": [
    [0, "crate.png"]
  ],
  "Transparent": true,
  "Vert": "VertexShader"
}
)";

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

void checkSame(const Material& a, const Material& b) {
    CHECK(a.name() == b.name());
    CHECK(std::ranges::equal(a.values(), b.values()));
    CHECK(a.technique().name == b.technique().name);
    CHECK((a.alphaMode() == b.alphaMode() && a.alphaCutoff() == b.alphaCutoff() && a.doubleSided() == b.doubleSided()));
    CHECK((a.depth() == b.depth() && a.drawOrder() == b.drawOrder() && a.toneMapped() == b.toneMapped()));
    CHECK(std::ranges::equal(a.textures(), b.textures(), [](const Texture& x, const Texture& y) {
        if (!x.image || !y.image) return x.image == y.image;
        return x.sampler == y.sampler && x.uvSet == y.uvSet && x.transform == y.transform &&
               std::ranges::equal(x.image->pixels(), y.image->pixels());
    }));
}

Material randomMaterial(unsigned seed) {
    std::mt19937 random(seed);
    const auto real = [&] { return std::ldexp(float(random() % 2000) / 999 - 1, int(random() % 60) - 30); };
    const std::array effects{Effect::pbr(), Effect::classic(), Effect::unlit(), Effect::specularGlossiness()};
    Material material(effects[seed % 4], "\"Tür\"\n");
    for (EffectParameter parameter : material.effect()->description().parameters) {
        for (int i = 0; i < componentCount(parameter.defaultValue.type); ++i)
            parameter.defaultValue.components[i] = real();
        if (parameter.defaultValue.type >= ParameterType::Float) material.set(parameter.name, parameter.defaultValue);
    }
    for (const EffectMap& map : material.effect()->description().maps) {
        const Sampler sampler{Wrap(random() % 3), Wrap(random() % 3), Filter(random() % 2), Filter(random() % 2),
                              MipFilter(random() % 3)};
        if (random() % 3 == 0)
            material.setTexture(map.name, {greyPixel(int(random() % 256)), sampler, int(random() % 2),
                                           glm::mat3x2{real(), real(), real(), real(), real(), real()}});
    }
    material.setAlphaMode(AlphaMode(random() % 5), real()).setDoubleSided(random() % 2 == 0);
    material.setDepth({random() % 2 == 0, random() % 2 == 0, real()}).setToneMapped(random() % 2 == 0);
    material.setDrawOrder(int(random() % 5) - 2);
    return material;
}

} // namespace

TEST_CASE_METHOD(ResourceFixture, "a five-key material draws slot 0 unlit, and is saved as it was") {
    resources.save(*greyPixel(7), at("crate.png"));
    const auto material = resources.load<Material>(folder.write("wood.mat", fiveKeys));
    CHECK(material->effect() == Effect::unlit());
    CHECK(material->alphaMode() == AlphaMode::Blend);
    CHECK(material->textures()[0].image == resources.load<Image>(at("crate.png")));

    resources.save(*material, at("copy.mat"));
    CHECK(readFile(at("copy.mat")) == fiveKeys);
    resources.save(*material, at("elsewhere/wood.mat"));
    CHECK(readFile(at("elsewhere/wood.mat")) == fiveKeys);
    CHECK(readFile(at("elsewhere/crate.png")) == readFile(at("crate.png")));

    material->textures()[0].image->setPixels(greyPixel(9)->pixels());
    resources.save(*material, at("edited.mat"));
    checkSame(*resources.load<Material>(at("edited.mat")), *material);
    CHECK(readFile(at("elsewhere/crate.png")) == readFile(at("crate.png")));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ResourceFixture, "further slots and unknown keys survive") {
    resources.save(*greyPixel(7), at("bumps.png"));
    const auto material = resources.load<Material>(folder.write("a.mat", "\xEF\xBB\xBF// By hand\r\n"
                                                                         R"({
        "Vert": "VertexShader", "Frag": "FragmentShader", "Textures": [[2, "bumps.png"]], "Physics": {"Grip": [1, 0.5]}})"));
    CHECK(material->effect()->description().surface == Effect::unlit()->description().surface);
    CHECK(material->extras().at("Physics") == R"({"Grip":[1,0.5]})");
    resources.save(*material, at("b.mat"));
    CHECK(contains(readFile(at("b.mat")), R"([2, "bumps.png"])"));
    CHECK(resources.load<Material>(at("b.mat"))->extras() == material->extras());
}

TEST_CASE_METHOD(ResourceFixture, "every state of a material survives saving") {
    for (unsigned seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        const Material material = randomMaterial(seed);
        resources.save(material, at("random.mat"), {.overwrite = true});
        const auto loaded = resources.load<Material>(at("random.mat"), {.strict = true});
        CHECK(loaded->effect() == material.effect());
        checkSame(*loaded, material);
    }
}

TEST_CASE_METHOD(ResourceFixture, "a material's own shaders make a plain program") {
    folder.write("glsl/wave.fs", "#include \"Lib\\common.glsl\"\nuniform highp int rings, count;\n// uniform int "
                                 "speed;\nuniform float speed;\n");
    folder.write("glsl/lib/common.glsl", "#include \"more.glsl\"\n");
    folder.write("glsl/lib/more.glsl", "// more\n");
    resources.save(*greyPixel(1), at("a.png"));
    resources.add("Spikes", std::make_shared<Shader>(Shader::File{"spikes", "// spikes"}));
    const std::string text = R"({"Vert": "VertexShader", "Geom": "Spikes", "Frag": "glsl/wave.fs",
        "Parameters": {"count": 3, "speed": 2, "tint": [1, 0, 0], "on": false}, "Textures": [["noise", "a.png"], [1, "a.png"]]})";
    const auto material = resources.load<Material>(folder.write("wave.mat", text));

    const EffectDescription& effect = material->effect()->description();
    REQUIRE(effect.program);
    CHECK(effect.program->geometry->text() == "// spikes\n");
    CHECK(effect.program->fragment->locate(1).ends_with("more.glsl:1"));
    CHECK(material->effect()->mapIndex("slot1") == 1);
    CHECK(material->effect()->mapIndex("noise") == 2);
    CHECK(material->get("count") == ParameterValue(3));
    CHECK(material->get("speed") == ParameterValue(2.0));
    CHECK(material->get("tint") == ParameterValue(glm::vec3(1, 0, 0)));
    CHECK(resources.load<Material>(folder.write("twin.mat", text))->effect() == material->effect());

    resources.save(*material, at("again.mat"));
    CHECK(resources.load<Material>(at("again.mat"))->effect() == material->effect());
    resources.save(*material, at("far/away.mat"));
    const auto moved = resources.load<Material>(at("far/away.mat"));
    checkSame(*moved, *material);
    CHECK(moved->effect()->description().program->fragment->text() == effect.program->fragment->text());
}

TEST_CASE_METHOD(ResourceFixture, "an effect file declares parameters, maps and techniques") {
    folder.write("fx/toon.glsl", "void surface(inout Surface s) {}\n");
    folder.write("fx/toon.effect", R"({"Surface": "toon.glsl",
        "Parameters": [{"Name": "bands", "Type": "int", "Default": 3}, {"Name": "rim", "Default": [0, 0, 0], "Feature": "RIM"}],
        "Maps": [{"Name": "ramp", "Content": "data", "Default": [0, 0, 0, 1]}],
        "Techniques": [{"Name": "soft"}, {"Name": "inked", "Defines": ["INK 2"]}]})");
    auto material = resources.load<Material>(folder.write(
        "a.mat", R"({"Effect": "fx/toon.effect", "Technique": "inked", "Parameters": {"rim": [1, 2, 3]}})"));
    if (GENERATE(false, true)) {
        resources.save(*material, at("saved/a.mat"));
        material = resources.load<Material>(at("saved/a.mat"));
    }
    const EffectDescription& effect = material->effect()->description();
    CHECK(effect.name == "toon");
    CHECK(effect.surface->text() == "void surface(inout Surface s) {}\n");
    CHECK(effect.parameters.at(1).feature == "RIM");
    CHECK(effect.maps.at(0).content == MapContent::Data);
    CHECK(effect.maps.at(0).defaultValue == glm::vec4(0, 0, 0, 1));
    CHECK(material->get("bands") == ParameterValue(3));
    CHECK(material->get("rim") == ParameterValue(glm::vec3(1, 2, 3)));
    CHECK(material->technique().defines == std::vector<std::string>{"INK 2"});

    CHECK(fromText<Material>(R"({"Effect": "Classic"})", "b.mat")->effect() == Effect::classic());
    resources.add("Toon", material->effect());
    CHECK(fromText<Material>(R"({"Effect": "Toon"})", "b.mat")->effect() == material->effect());
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(ResourceFixture, "a mistake in a material is named") {
    const auto check = [&](std::string_view text, std::string_view words, ErrorCode code = ErrorCode::InvalidData) {
        checkError([&] { return fromText<Material>(text, "bad.mat"); }, code, {"bad.mat: ", words});
    };
    check("{\n\"Name\": \"a\",}", "line 2");
    check(R"({"Textures": [[0, "c:\art\a.png"]]})", "write paths with /");
    check("{\"Name\": \"T\xFCr\"}", "save the file as UTF-8");
    check(std::string_view("\xFF\xFE{\0}\0", 6), "UTF-16");
    check("", "empty");
    check(R"({"Vert": "Vertex Shader", "Frag": "FragmentShader"})", "VertexShader and", ErrorCode::NotFound);
    check(R"({"asset": {}})", "not a material");
    check(R"({"Name": "a", "textures": []})", "must be spelled \"Textures\"");
    check(R"({"Vert": "VertexShader"})", "Frag is missing");
    check(R"({"Textures": [0, "a.png"]})", "Textures[0] must pair a slot with a file");
    check(R"({"Effect": "unlit", "Textures": [[2, "a.png"]]})", "Textures[0][0] must be a whole number from 0 to 1");
    check(R"({"Textures": [[0, "a.png", {"WrapU": "tile"}]]})", "Textures[0][2].WrapU must be one of repeat, mirror");
    check(R"({"Parameters": {"rough": 1}})", "roughness");
    check(R"({"Parameters": {"baseColor": [1, 0, 0]}})", "Parameters.baseColor must be a list of 4 numbers");
    check(R"({"Parameters": {"metallic": 1e99}})", "a float can hold");
    check(R"({"Transparent": true, "AlphaMode": "mask"})", "contradicts");
    check(R"({"Effect": "phong"})", "pbr, specular-glossiness", ErrorCode::NotFound);
    check("/* \" */ {\"a\": " + std::string(100'000, '['), "nesting", ErrorCode::LimitExceeded);
}

TEST_CASE_METHOD(ResourceFixture, "of a repeated key the last counts, with or without comments in the file") {
    const std::string comment = GENERATE("", "// By hand.\n");
    const auto material =
        resources.load<Material>(folder.write("a.mat", comment + R"({"Name": "old", "Own": {"b": 1, "a": 2, "b": 3},
        "Parameters": {"roughness": "none", "metallic": 1, "roughness": 0.25}, "Name": "new"})"));
    CHECK(material->name() == "new");
    CHECK(material->get("roughness") == ParameterValue(0.25));
    CHECK(material->extras().at("Own") == R"({"a":2,"b":3})");
}

TEST_CASE("includes in comments stay comments, and lines keep their numbers around the others") {
    const auto resolve = [](std::string_view name, const std::string&) {
        return Shader::File{std::string(name), "one\ntwo"};
    };
    const Shader shader({"main",
                         "/*\n#include \"no\"\n*/ // #include \"no\"\n  # include \"a//b\" /* why\n#include \"no\" */\n"
                         "#include <c>\r\nlast\n"},
                        resolve);
    const auto placeOf = [&](std::string_view word) {
        const std::string_view before = std::string_view(shader.text()).substr(0, shader.text().find(word));
        return shader.locate(static_cast<int>(std::ranges::count(before, '\n')) + 1);
    };
    CHECK(placeOf("two") == "a//b:2");
    CHECK(placeOf("/* why") == "main:4");
    CHECK(placeOf("two\nlast") == "c:2");
    CHECK(placeOf("last") == "main:7");
}

TEST_CASE_METHOD(ResourceFixture, "a mistake in an include is named by file and line") {
    const auto path = folder.write("a.frag", "\n#include \"b.glsl\"\n");
    checkError([&] { return resources.load<Shader>(path); }, ErrorCode::NotFound, {"a.frag:2", "b.glsl"});
    folder.write("b.glsl", "#include \"a.frag\"\n");
    checkError([&] { return resources.load<Shader>(path); }, ErrorCode::InvalidData, {"b.glsl:1", "cycle"});
}
