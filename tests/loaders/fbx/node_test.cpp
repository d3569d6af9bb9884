#include "loaders/fbx/fbx_fixture.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

std::string spell(const glm::ivec3& vector) {
    return std::to_string(vector.x) + ',' + std::to_string(vector.y) + ',' + std::to_string(vector.z);
}

TEST_CASE_METHOD(FbxFixture, "An FBX node is the product of all its factors, in each rotation order") {
    std::mt19937 random(GENERATE(range(0U, 12U)));
    const auto any = [&](int most) {
        std::uniform_int_distribution<int> number(-most, most);
        return glm::ivec3{number(random), number(random), number(random)};
    };
    const std::array<std::string_view, 6> orders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const std::size_t order = GENERATE(range(0, 6));
    const auto move = [](const glm::ivec3& by) { return glm::translate(glm::dmat4(1), glm::dvec3(by)); };
    const auto turn = [](const glm::ivec3& degrees, std::string_view axes = "xyz") {
        glm::dmat4 matrix(1);
        for (const char axis : axes)
            matrix = glm::rotate(glm::dmat4(1), glm::radians<double>(degrees[axis - 'x']), glm::dmat3(1)[axis - 'x']) *
                     matrix;
        return matrix;
    };
    const glm::ivec3 translation = any(9), offset = any(9), pivot = any(9), pre = any(180), rotation = any(180),
                     post = any(180), scalingOffset = any(9), scalingPivot = any(9), scale = any(3);
    addNode("a", {{"Lcl Translation", spell(translation)},
                  {"RotationOffset", spell(offset)},
                  {"RotationPivot", spell(pivot)},
                  {"PreRotation", spell(pre)},
                  {"Lcl Rotation", spell(rotation)},
                  {"RotationOrder", std::to_string(order)},
                  {"PostRotation", spell(post)},
                  {"ScalingOffset", spell(scalingOffset)},
                  {"ScalingPivot", spell(scalingPivot)},
                  {"Lcl Scaling", spell(scale)}});
    loadFbx();
    const glm::dmat4 expected = move(translation + offset + pivot) * turn(pre) * turn(rotation, orders[order]) *
                                glm::inverse(turn(post)) * move(scalingOffset + scalingPivot - pivot) *
                                glm::scale(glm::dmat4(1), glm::dvec3(scale)) * move(-scalingPivot);
    for (int column = 0; column < 4; ++column) CHECK(world("a").matrix()[column] == Near(expected[column]));
}

TEST_CASE_METHOD(FbxFixture, "A pre-rotation counts only while it is active, which a template may say") {
    definitions = "Definitions:  {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\n" +
                  properties({{"RotationActive", "0"}}) + "}\n}\n}\n";
    addNode("off", {{"PreRotation", "0,0,90"}});
    addNode("on", {{"PreRotation", "0,0,90"}, {"RotationActive", "1"}});
    loadFbx();
    CHECK(world("off").basis[0] == Near(glm::vec3(1, 0, 0)));
    CHECK(world("on").basis[0] == Near(glm::vec3(0, 1, 0)));
}

TEST_CASE_METHOD(FbxFixture, "An FBX node inherits its parent's scale in one of three ways") {
    const auto parent = addNode("parent", {{"Lcl Scaling", "2,3,1"}});
    for (const char* type : {"0", "1", "2"})
        addNode(type, {{"InheritType", type}, {"Lcl Translation", "1,1,0"}, {"Lcl Rotation", "0,0,90"}}, parent);
    loadFbx();
    for (const char* type : {"0", "1", "2"}) CHECK(world(type).translation == Near(glm::dvec3(2, 3, 0)));
    CHECK(world("0").basis[0] == Near(glm::vec3(0, 2, 0)));
    CHECK(world("1").basis[0] == Near(glm::vec3(0, 3, 0)));
    CHECK(world("2").basis[0] == Near(glm::vec3(0, 1, 0)));
}

TEST_CASE_METHOD(FbxFixture, "A geometric transform moves the mesh and not the children, and instances share a mesh") {
    const auto parent = addNode("parent", {{"GeometricTranslation", "5,0,0"}, {"GeometricScaling", "2,2,2"}});
    connect(addMesh(parent), addNode("child", {}, parent));
    loadFbx();
    CHECK(drawn("child").max == Near(glm::dvec3(1, 1, 0)));
    CHECK(drawn().max == Near(glm::dvec3(7, 2, 0)));
    CHECK(model->data().geometries.size() == 1);
}

TEST_CASE_METHOD(FbxFixture, "An FBX file's unit and axes win over the options") {
    addMesh(addNode("a", {{"Lcl Rotation", "90,0,0"}}));
    settings = {{"UnitScaleFactor", "2.54"}, {"UpAxis", "2"}, {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}};
    load("a.fbx", text(), {.metersPerUnit = 7, .upAxis = UpAxis::X});
    CHECK(bounds().max == Near(glm::dvec3(0.0254, 0.0254, 0), 1e-6));
    settings = {{"UpAxis", "2"}};
    load("misnamed.3ds", text());
    CHECK(bounds().max == Near(glm::dvec3(0.01, 0.01, 0), 1e-6));
    CHECK(frontAndBackArea().y == 0);
}

TEST_CASE_METHOD(FbxFixture, "A hidden FBX node hides the children that follow it") {
    const auto hidden = addNode("hidden", {{GENERATE("Visibility", "Show"), "0"}});
    const auto mesh = addMesh(hidden);
    connect(mesh, addNode("follows", {{"Lcl Translation", "5,0,0"}}, hidden));
    loadFbx();
    CHECK(scene.triangleCount() == 0);
    CHECK(warned("hidden"));

    connect(mesh, addNode("stays", {{"Lcl Translation", "9,0,0"}, {"Visibility Inheritance", "0"}}, hidden));
    loadFbx();
    CHECK(drawn().min.x == Approx(9));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(FbxFixture, "The coarser children of a LOD group become levels of detail") {
    const bool isDeclared = GENERATE(true, false);
    const auto group = addNode("tree", {}, 0, isDeclared ? "LodGroup" : "Null");
    connect(add("NodeAttribute", "", "LodGroup", properties({{"Thresholds|Level0", "5000"}})), group);
    const auto bark = add("Material", "bark", "", ""), card = add("Material", "card", "", "");
    const std::string triangle = array("Vertices", "0,0,0,1,0,0,1,1,0") + array("PolygonVertexIndex", "0,1,-3");
    for (int level = 0; level < 3; ++level) {
        const auto node = addNode((isDeclared ? "level" : "tree_LOD") + std::to_string(level),
                                  {{"Lcl Translation", spell({0, 0, level})}}, group);
        addMesh(node, level == 0 ? square() : triangle);
        connect(level < 2 ? bark : card, node);
    }
    loadFbx();
    CHECK(scene.triangleCount() == 2);
    // The last has another material, which a level cannot have.
    REQUIRE(parts[0].levels.size() == 1);
    CHECK(parts[0].levels[0].mesh->bounds().max == Near(glm::dvec3(1, 1, 1)));
    // 0.15 pixels of 1080 at 50 m, or where the square fills half of the picture.
    CHECK(parts[0].levels[0].error ==
          Approx(0.15 / 1080 * (isDeclared ? 36.4 : 2 * std::numbers::sqrt2)).epsilon(0.01));

    resources.save(*model, at("saved.model"));
    const auto saved = resources.load<Model>(at("saved.model"));
    const std::vector<DetailLevel>& levels = saved->data().geometries.at(0).parts.at(0).levels;
    REQUIRE(levels.size() == 1);
    CHECK(levels[0].error == parts[0].levels[0].error);
    CHECK(levels[0].mesh->data().positions == parts[0].levels[0].mesh->data().positions);
}

TEST_CASE_METHOD(FbxFixture, "FBX cameras look along X or at their target, with the lens that their mode gives") {
    const auto addCamera = [&](const char* name, FbxProperties lens) {
        lens.insert(lens.end(), {{"AspectWidth", "200"}, {"AspectHeight", "100"}});
        const auto node = addNode(name, {}, 0, "Camera");
        connect(add("NodeAttribute", "", "Camera", properties(lens)), node);
        return node;
    };
    addCamera("vertical", {{"FieldOfView", "50"}});
    addCamera("horizontal", {{"ApertureMode", "1"}, {"FieldOfView", "90"}});
    addCamera("film", {{"ApertureMode", "3"}, {"GateFit", "2"}, {"FilmWidth", "2"}, {"FocalLength", "25.4"}});
    connect(addNode("target", {{"Lcl Translation", "0,0,4"}}), addCamera("flat", {{"CameraProjectionType", "1"}}),
            "LookAtProperty");
    loadFbx();
    const std::vector<Lens>& lenses = model->data().cameras;
    CHECK(lenses.at(0).fovDegrees == Approx(50));
    CHECK(lenses.at(1).fovDegrees == Approx(53.13).margin(0.01));
    CHECK(lenses.at(2).fovDegrees == Approx(53.13).margin(0.01));
    CHECK(lenses.at(3).projection == Projection::Orthographic);
    CHECK(lenses.at(3).height == Approx(15));
    for (std::size_t node = 0; node < worlds.size(); ++node)
        if (const ModelIndex camera = model->data().nodes[node].camera)
            CHECK(-worlds[node].basis[2] == Near(*camera == 3 ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
}

TEST_CASE_METHOD(FbxFixture, "FBX lights shine down their Y axis") {
    addMesh(addNode("floor"));
    const auto spot = properties(
        {{"LightType", "2"}, {"Color", "1,0.5,0"}, {"Intensity", "50"}, {"InnerAngle", "30"}, {"OuterAngle", "60"}});
    connect(add("NodeAttribute", "", "Light", spot), addNode("spot", {{"Lcl Translation", "0,3,0"}}, 0, "Light"));
    connect(add("NodeAttribute", "", "Light", properties({{"CastLight", "0"}})), addNode("off", {}, 0, "Light"));
    loadFbx();
    REQUIRE(scene.lights().size() == 1);
    const PlacedLight placed = scene.lights()[0];
    CHECK(glm::normalize(placed.direction) == Near(glm::vec3(0, -1, 0)));
    CHECK(placed.light.color == Near(glm::vec3(1, halfGrey, 0)));
    CHECK(placed.light.intensity == Approx(std::numbers::pi / 2 * 4)); // The square's nearest corner is 2 m away.
    CHECK(placed.light.innerConeDegrees == 15);
    CHECK(placed.light.outerConeDegrees == 30);
}

TEST_CASE_METHOD(FbxFixture, "An FBX area light is a rectangle as large as its node's scale") {
    addMesh(addNode("floor"));
    connect(add("NodeAttribute", "", "Light", properties({{"LightType", "3"}})),
            addNode("panel", {{"Lcl Translation", "0,3,0"}, {"Lcl Scaling", "2,1,0.5"}}, 0, "Light"));
    loadFbx();
    REQUIRE(scene.lights().size() == 1);
    const PlacedLight placed = scene.lights()[0];
    CHECK(placed.light.type == LightType::Rectangle);
    CHECK(placed.light.size == Near(glm::vec2(4, 1)));
    CHECK(placed.direction == Near(glm::vec3(0, -1, 0)));
    CHECK(glm::abs(placed.up) == Near(glm::vec3(0, 0, 1)));
}

} // namespace
} // namespace sheaf::test
