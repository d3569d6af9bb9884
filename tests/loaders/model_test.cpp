#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <random>
#include <set>

using namespace sheaf;
namespace fs = std::filesystem;
using test::checkError;
using test::readFile;
using test::ResourceFixture;
using test::unitSquare;

namespace {

template <class Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A triangle with positions and UVs.
std::string triangleFile(int vertexCount = 3, int bits = 9, int lastIndex = 2) {
    return bytesOf({vertexCount, bits}) + bytesOf<float>({0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 0, 3, 0, 0, 1}) +
           bytesOf({3, 0, 1, lastIndex});
}

std::set<fs::path> filesIn(const fs::path& folder) {
    std::set<fs::path> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        names.insert(entry.path().lexically_relative(folder));
    return names;
}

/// Something of everything that the format holds. The files in data/formats are this, as version 1 saved it.
ModelData lamp() {
    MeshData square = unitSquare();
    square.uvs[1] = {{0, 0}, {0.5, 0}, {0.5, 0.5}, {0, 0.5}};
    square.normals.assign(4, {0, 0, 1});
    square.tangents.assign(4, {1, 0, 0, 1});
    square.colors.assign(4, {1, 0.5, 0.25, 0.75});
    const auto shade = std::make_shared<Mesh>(std::move(square));
    const auto cord = std::make_shared<Mesh>(
        MeshData{.positions = {{0, 0, 0}, {0, -1, 0}}, .indices = {0, 1}, .primitive = Primitive::Lines});

    const std::uint16_t height = 0x1234;
    const glm::vec3 glow(8, 4, 2);
    const auto brass = std::make_shared<Material>(Effect::pbr(), "Brass");
    brass->set("metallic", 1).set("roughness", 0.3).setAlphaMode(AlphaMode::Mask, 0.25f).setDoubleSided(true);
    brass->setTexture("heightMap", {.image = std::make_shared<Image>(ImageFormat{1, 1, 1, ChannelType::UInt16},
                                                                     std::as_bytes(std::span(&height, 1))),
                                    .sampler = {.wrapU = Wrap::Clamp},
                                    .uvSet = 1});
    brass->setTexture("emissiveMap", {std::make_shared<Image>(ImageFormat{1, 1, 3, ChannelType::Float32},
                                                              std::as_bytes(std::span(&glow, 1)))});
    const auto paper = std::make_shared<Material>(Effect::unlit(), "Paper");
    paper->setTexture("baseColorMap", {test::greyPixel(200)});

    return {.name = "Lamp",
            .nodes = {{.name = "Stand",
                       .transform = {glm::mat3(0.1f, 0, 0, 0.3f, 2, 0, 0, 0, -1), {4510023.123456789, 0.1, -7}},
                       .geometry = 0},
                      {.name = "Bulb", .parent = 0, .geometry = 0, .light = 0, .flags = {false, false, false, false}},
                      {.camera = 0}},
            .geometries = {{"Shade",
                            {{.mesh = shade, .material = brass, .indexCount = 3, .variants = {{"Paper", paper}}},
                             {.mesh = shade, .material = paper, .firstIndex = 3, .drawDistance = 80},
                             {.mesh = cord}}}},
            .lights = {{LightType::Spot, {1, 0.9, 0.7}, 60, 12, 10, 30, false}},
            .cameras = {{Projection::Orthographic, 35, 2.5, 0.1, 100}},
            .variants = {"Paper"},
            .metadata = {{"generator", "lathe"}}};
}

bool areSame(const MeshData& a, const MeshData& b) {
    return a.positions == b.positions && a.normals == b.normals && a.tangents == b.tangents && a.uvs == b.uvs &&
           a.colors == b.colors && a.indices == b.indices && a.primitive == b.primitive;
}

bool areSame(const std::shared_ptr<Material>& a, const std::shared_ptr<Material>& b) {
    if (!a || !b) return a == b;
    return a->name() == b->name() && a->effect() == b->effect() && a->alphaMode() == b->alphaMode() &&
           std::ranges::equal(a->values(), b->values()) &&
           std::ranges::equal(a->textures(), b->textures(), [](const Texture& x, const Texture& y) {
               if (!x.image || !y.image) return x.image == y.image;
               return x.image->format() == y.image->format() && x.image->pixel(0, 0) == y.image->pixel(0, 0) &&
                      x.sampler == y.sampler && x.uvSet == y.uvSet;
           });
}

void checkIsLamp(const ModelData& model) {
    const ModelData expected = lamp();
    const auto fields = [](const ModelNode& node) {
        return std::tie(node.name, node.parent, node.transform, node.geometry, node.light, node.camera, node.flags);
    };
    CHECK(std::ranges::equal(model.nodes, expected.nodes, {}, fields, fields));
    CHECK((model.name == "Lamp" && model.variants == expected.variants && model.metadata == expected.metadata));
    CHECK((model.lights == expected.lights && model.cameras == expected.cameras));

    const std::vector<MeshPart>& parts = model.geometries.at(0).parts;
    REQUIRE(parts.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) {
        const MeshPart& part = expected.geometries[0].parts[i];
        CHECK(areSame(parts[i].mesh->data(), part.mesh->data()));
        CHECK(areSame(parts[i].material, part.material));
        CHECK(std::ranges::equal(parts[i].indices(), part.indices()));
        CHECK(parts[i].drawDistance == part.drawDistance);
    }
    CHECK(parts[0].mesh == parts[1].mesh);
    CHECK(parts[0].variants.at("Paper") == parts[1].material);
}

} // namespace

TEST_CASE_METHOD(ResourceFixture, "a .mesh loads as a mesh, and as a model that leaves the mesh as it was") {
    const fs::path path = folder.write("triangle.mesh", triangleFile());
    const auto mesh = resources.load<Mesh>(path);
    CHECK(mesh->data().positions == std::vector<glm::vec3>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}});
    CHECK(mesh->data().uvs[0] == std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}});

    const auto model = resources.load<Model>(path);
    CHECK(model->data().nodes.at(0).name == "triangle");
    CHECK(model->data().geometries.at(0).parts.at(0).mesh->data().normals.at(0) == glm::vec3(0, 0, 1));
    resources.save(*mesh, at("copy.mesh"));
    CHECK(readFile(at("copy.mesh")) == triangleFile());
}

TEST_CASE_METHOD(ResourceFixture, "a .model keeps the sizes of its lights") {
    ModelData data{.nodes = {{.light = 0}, {.light = 1}, {.light = 2}},
                   .lights = {{.type = LightType::Rectangle, .size = {2, 0.25}},
                              {.type = LightType::Spot, .radius = 0.1f},
                              {.angularDiameterDegrees = 4}}};
    resources.save(Model(data), at("lights.model"));
    CHECK(resources.load<Model>(at("lights.model"))->data().lights == data.lights);

    data.lights[0].size.y = -1;
    checkError([&] { return Model(data); }, ErrorCode::InvalidArgument, {"light 0", "size"});
}

TEST_CASE_METHOD(ResourceFixture, "a .mesh with any attributes is saved byte for byte") {
    std::mt19937 random(5);
    constexpr std::array floatsOfBit{3, 3, 3, 2, 4, 2, 1};
    for (int bits = 1; bits < 128; bits += 2) {
        if ((bits & 64) != 0 && (bits & 4) == 0) continue;
        CAPTURE(bits);
        const int vertices = 1 + int(random() % 1200);
        std::string file = bytesOf({vertices, bits | int(random() % 3) << 16});
        for (int bit = 0; bit < 7; ++bit)
            for (int i = 0; i < vertices * floatsOfBit[bit] * (bits >> bit & 1); ++i)
                file += bytesOf({float(random() % 999) / 7});
        file += bytesOf({6, 0, 0, 0, vertices - 1, 0, vertices / 2});
        resources.save(*fromText<Mesh>(file, "in.mesh"), at("out.mesh"));
        CHECK((readFile(at("out.mesh")) == file));
    }
}

TEST_CASE_METHOD(ResourceFixture, "a broken .mesh is refused with the cause") {
    const auto check = [&](const std::string& file, std::string_view words, ErrorCode code = ErrorCode::InvalidData) {
        checkError([&] { return fromText<Model>(file, "bad.mesh"); }, code, {"bad.mesh: ", words});
    };
    for (std::size_t size = 0; size < triangleFile().size(); ++size)
        check(triangleFile().substr(0, size), "incomplete");
    check(triangleFile(2'000'000'000), "2000000000 vertices");
    check(triangleFile(-1), "cannot be -1");
    check(triangleFile(3, 8), "positions are required");
    check(triangleFile(3, 9, 3), "names vertex 3");
    check(triangleFile(3, 9 | 1024), "1024 are unknown", ErrorCode::Unsupported);
    resources.setLimits({.meshElements = 2});
    check(triangleFile(), "meshElements", ErrorCode::LimitExceeded);
}

TEST_CASE_METHOD(ResourceFixture, "a saved model comes back whole, also after its folder has moved") {
    resources.save(Model(lamp()), at("") / "new" / "my lamp.model");
    fs::rename(at("new"), at("moved"));
    checkIsLamp(resources.load<Model>(at("moved/my lamp.model"), {.metersPerUnit = 5, .strict = true})->data());
}

TEST_CASE_METHOD(ResourceFixture, "files that version 1 saved still load, and are saved the same") {
    const fs::path fixtures = fs::path(SHEAF_TEST_DATA) / "formats";
    const auto model = resources.load<Model>(fixtures / "lamp.model", {.strict = true});
    checkIsLamp(model->data());
    resources.save(*model, at("lamp.model"));
    // Only the folder of the further files differs.
    std::string text = readFile(at("lamp.model"));
    const std::string place = "lamp.model.files/1/";
    while (text.find(place) != std::string::npos) text.erase(text.find(place), place.size());
    CHECK(text == readFile(fixtures / "lamp.model"));
    REQUIRE(filesIn(at(place)).size() == 7);
    for (const fs::path& name : filesIn(at(place))) CHECK(readFile(at(place) / name) == readFile(fixtures / name));

    const auto toon = resources.load<Material>(fixtures / "toon.mat", {.strict = true});
    CHECK(toon->get("bands") == ParameterValue(5));
    CHECK(toon->technique().defines == std::vector<std::string>{"INK 2"});
}

TEST_CASE_METHOD(ResourceFixture, "names in a model steer no file and break no JSON") {
    ModelData data = lamp();
    data.name = data.nodes[0].name = data.geometries[0].name = "../T\xFCr";
    data.geometries[0].parts[2].material = std::make_shared<Material>(Effect::pbr(), "../../T\xFCr");
    resources.save(Model(data), at("a/b/out.model"));
    for (const fs::path& name : filesIn(folder.path()))
        CHECK((fs::is_directory(folder.path() / name) || name.generic_string().starts_with("a/b/out")));
    CHECK(resources.load<Model>(at("a/b/out.model"))->data().nodes[0].name == "../T\xEF\xBF\xBDr");
}

TEST_CASE_METHOD(ResourceFixture, "saving a model replaces it only on request, and never any other file") {
    const Model model(lamp());
    for (const char* name : {"lamp.model", "lamp-1.mesh", "lamp-7.png"}) folder.write(name, "mine");
    checkError([&] { resources.save(model, at("lamp.model")); }, ErrorCode::AlreadyExists, {"lamp.model", "overwrite"});
    CHECK(filesIn(folder.path()).size() == 3);
    CHECK(readFile(at("lamp.model")) == "mine");

    resources.save(model, at("lamp.model"), {.overwrite = true});
    checkIsLamp(resources.load<Model>(at("lamp.model"))->data());
    CHECK(readFile(at("lamp-1.mesh")) == "mine");
    CHECK(readFile(at("lamp-7.png")) == "mine");
}

TEST_CASE_METHOD(ResourceFixture, "a .model keeps stacks, curves and morph targets, and what shares them") {
    MeshData square = unitSquare();
    const std::vector<glm::vec3> offsets{{1, 2, 3}, {}, {0.1, 0, 0}, {}};
    square.morphTargets = {{"Dent", offsets, offsets, offsets}, {}};
    const auto mesh = std::make_shared<Mesh>(square);
    const Curve curve{Interpolation::Bezier, {0.5, 2}, {0, 1.5}, {1, 3}, {0.1f, 0.2f}, {0.3f, 0.4f}, {0.5, 0.6f}};
    const TransformStack stack{Transform::at({1, 2, 3}),
                               {{StepKind::Translation, {5400000.27}}, {StepKind::ScaleZ, {2}}}};
    resources.save(
        Model({.nodes = {{.transform = stack.transform(), .geometry = 0, .stack = 0, .morphWeights = {0.25}}},
               .geometries = {{"", {{mesh}, {mesh}}}},
               .stacks = {stack},
               .animations = {{"Swing", 0.5, 2, {{0, ChannelTarget::Step, 1, curve}}}}}),
        at("a.model"));

    const auto model = resources.load<Model>(at("a.model"));
    const ModelData& data = model->data();
    CHECK(warnings.empty());
    CHECK(data.nodes.at(0).morphWeights == std::vector{0.25f});
    CHECK(data.stacks.at(data.nodes[0].stack.value_or(9)).transform() == stack.transform());
    const Animation& swing = data.animations.at(0);
    CHECK(std::tuple(swing.name, swing.begin, swing.end, swing.channels.at(0).index) ==
          std::tuple("Swing", 0.5f, 2.0f, 1U));
    const auto fields = [](const Curve& c) {
        return std::tie(c.interpolation, c.times, c.arrivingTimes, c.leavingTimes, c.values, c.arriving, c.leaving);
    };
    CHECK(fields(swing.channels[0].curve) == fields(curve));

    const std::vector<MeshPart>& parts = data.geometries.at(0).parts;
    CHECK(parts.at(0).mesh == parts.at(1).mesh);
    const std::vector<MorphTarget>& targets = parts[0].mesh->data().morphTargets;
    REQUIRE(targets.size() == 2);
    CHECK(targets[0].name == "Dent");
    for (const auto* array : {&targets[0].positions, &targets[0].normals, &targets[0].tangents})
        CHECK(*array == offsets);
}

TEST_CASE_METHOD(ResourceFixture, "a skinned model's motion is refused by name, unless it is to be dropped") {
    ModelData data = lamp();
    data.skins.push_back({"Arm", {{.node = 0}}});
    data.animations.push_back({.name = "Swing"});
    Mesh& shade = *data.geometries[0].parts[0].mesh;
    MeshData morphing = shade.takeData();
    morphing.morphTargets.push_back({.name = "Dent"});
    shade.setData(std::move(morphing));
    const Model model(std::move(data));

    checkError([&] { resources.save(model, at("") / "new" / "lamp.model"); }, ErrorCode::Unsupported,
               {"lamp.model", "skins (\"Arm\")", "morph targets (\"Dent\")", "animations (\"Swing\")"});
    CHECK(filesIn(folder.path()).empty());
    resources.save(model, at("lamp.model"), {.dropUnsupported = true});
    CHECK_FALSE(warnings.empty());
    checkIsLamp(resources.load<Model>(at("lamp.model"))->data());
}

TEST_CASE_METHOD(ResourceFixture, "a mistake in a .model is named") {
    const auto check = [&](std::string_view text, std::string_view words, ErrorCode code = ErrorCode::InvalidData) {
        checkError([&] { return resources.load<Model>(folder.write("bad.model", text)); }, code,
                   {"bad.model: ", words});
    };
    folder.write("a.mesh", triangleFile());
    check(R"({"Nodes": []})", "Version is missing");
    check(R"({"Version": 3})", "update Sheaf", ErrorCode::Unsupported);
    check(R"({"Version": 1, "Nodes": [{"Parent": 1}, {"Parent": 0}]})", "not an earlier node");
    check(R"({"Version": 1, "Nodes": [{"Light": 0}]})", "names light 0");
    check(R"({"Version": 1, "Nodes": [{}, {"Translation": [1, "2", 3]}]})", "Nodes[1].Translation[1] must be a number");
    check(R"({"Version": 1, "Geometries": [{"Parts": [{"Mesh": "a.mesh", "FirstIndex": 1}]}]})", "cuts through");
    check(R"({"Version": 1, "Geometries": [{"Parts": [{"Mesh": "b.mesh"}]}]})", "b.mesh", ErrorCode::NotFound);
    resources.setLimits({.nodes = 1});
    check(R"({"Version": 1, "Nodes": [{}, {}]})", "Limits::nodes", ErrorCode::LimitExceeded);
    check(
        R"({"Version": 1, "Nodes": [{"Geometry": 0}], "Geometries": [{"Parts": [{"Mesh": "a.mesh"}, {"Mesh": "a.mesh"}]}]})",
        "2 parts to draw", ErrorCode::LimitExceeded);

    // Its two materials have 14 bytes and 1 byte of pixels.
    resources.setLimits({.decodedBytes = 14});
    checkError([&] { return resources.load<Model>(fs::path(SHEAF_TEST_DATA) / "formats/lamp.model"); },
               ErrorCode::LimitExceeded, {"15 bytes of images"});
}
