#include "sample_files.hpp"

#include <thread>

using namespace sheaf;
using namespace sheaf::test;

namespace {

std::vector<std::string> namesOf(const Model& model) {
    std::vector<std::string> names;
    for (const ModelNode& node : model.data().nodes) names.push_back(node.name);
    return names;
}

void checkIsCart(const CadFixture& loaded) {
    CHECK(loaded.corners().size() == 3 * 36);
    CHECK(loaded.bounds().min == Near(glm::dvec3(0, 0, -0.06), 1e-7));
    CHECK(loaded.bounds().max == Near(glm::dvec3(0.11, 0.03, 0), 1e-7));
    CHECK(loaded.value("baseColor", 1) == Near(glm::vec4(0, 1, 0, 1)));
    const Bounds turned = loaded.parts.at(1).bounds().transformed(loaded.parts.at(1).world);
    CHECK(turned.min == Near(glm::dvec3(0.09, 0, -0.06), 1e-7));
    CHECK(loaded.parts.at(0).mesh == loaded.parts.at(1).mesh);
}

} // namespace

TEST_CASE_METHOD(CadFixture, "A part has its size in metres with Y up, whatever the file's unit, and its colours") {
    using File = std::pair<const char*, std::string>;
    const auto [name, text] =
        GENERATE(File("a.step", stepOf(CadSample::Block)), File("a.STP", stepOf(CadSample::Block, "INCH")),
                 File("misnamed.txt", stepOf(CadSample::Block, "M")),
                 File("header.step", replaced(stepOf(CadSample::Block), "('Author')", "'Author'")),
                 File("a.iges", igesOf(CadSample::Block)), File("a.igs", igesOf(CadSample::Block, "IN")),
                 File("no-extension", igesOf(CadSample::Block)),
                 File("windows.step", "\xEF\xBB\xBF" + replaced(stepOf(CadSample::Block), "\n", "\r\n")),
                 File("windows.igs", replaced(igesOf(CadSample::Block), "\n", "\r\n")));
    CAPTURE(name);
    load(name, text, {.strict = true});
    CHECK(bounds().min == Near(glm::dvec3(0, 0, -0.02), 1e-7));
    CHECK(bounds().max == Near(glm::dvec3(0.01, 0.03, 0), 1e-7));
    CHECK(corners().size() == 36);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const bool isTop = parts[i].bounds().transformed(parts[i].world).min.y > 0.029;
        CHECK(value("baseColor", i) == Near(isTop ? glm::vec4(1, 0, 0, 1) : glm::vec4(glm::vec3(halfGrey), 1), 1e-3));
    }
    CHECK(parts.size() >= 2);
}

TEST_CASE_METHOD(CadFixture, "An assembly keeps its tree and names, and meshes each part once") {
    load("cart.step", stepOf(CadSample::Cart), {.strict = true});
    CHECK(namesOf(*model) == std::vector<std::string>{"Cart", "Axle", "Wheel", "Left", "Gehäuse"});
    CHECK(model->data().nodes[3].parent == 1U);
    CHECK(model->data().geometries.size() == 2);
    checkIsCart(*this);
}

TEST_CASE_METHOD(CadFixture,
                 "An assembly that was saved as many files finds them, within the folders that may be read") {
    writeStepFiles(CadSample::Cart, at("cart/cart.step"));
    const std::string text = readFile(at("cart/cart.step"));
    load("cart/cart.step", text, {.strict = true});
    checkIsCart(*this);

    const std::string wheel = "part-Wheel.stp";
    REQUIRE(text.find(wheel) != std::string::npos);
    std::filesystem::rename(at("cart/" + wheel), at("private/" + wheel));
    for (const std::string& outside : {"../private/" + wheel, at("private/" + wheel).string()}) {
        load("cart/cart.step", replaced(text, wheel, outside));
        CHECK(warned("points outside"));
        CHECK(corners().size() == 36);
    }
    checkRefused("cart/cart.step", replaced(text, wheel, "cart.step"), ErrorCode::InvalidData, {"cycle"});
}

TEST_CASE_METHOD(CadFixture, "Curved faces are followed within the tolerance, with the surface's own normals") {
    const auto meshBall = [&](const CadOptions& options) {
        addCadLoaders(resources, options);
        load("ball.step", stepOf(CadSample::Ball));
        const std::vector<Corner> all = corners();
        double nearest = 1, leastOutward = 1;
        for (std::size_t i = 0; i < all.size(); i += 3) {
            nearest = std::min(nearest, glm::length(all[i].position + all[i + 1].position + all[i + 2].position) / 3);
            const glm::vec3 normal = glm::normalize(parts[0].world.basis * all[i].normal);
            leastOutward = std::min(leastOutward, glm::dot(glm::dvec3(normal), glm::normalize(all[i].position)));
        }
        CHECK(leastOutward > 0.999);
        return 0.01 - nearest;
    };
    constexpr double diagonal = 0.02 * 1.7321;
    CHECK(meshBall({}) < 2 * CadOptions().tolerance * diagonal);
    CHECK(meshBall({.tolerance = 0.05, .angleDegrees = 60}) > 0.002 * diagonal);
    checkError([&] { addCadLoaders(resources, {.tolerance = 0}); }, ErrorCode::InvalidArgument, {"tolerance"});
}

TEST_CASE_METHOD(CadFixture, "A file of curves is drawn as lines") {
    load("ring.igs", igesOf(CadSample::Ring));
    CHECK(corners(Primitive::Lines).size() >= 2 * 18);
    for (const Corner& corner : corners(Primitive::Lines)) CHECK(glm::length(corner.position) == Approx(0.01));
}

TEST_CASE_METHOD(CadFixture, "A small part far from the origin keeps its size") {
    load("far.step", stepOf(CadSample::FarCube));
    CHECK(bounds().size() == Near(glm::dvec3(0.0001), 1e-8));
    CHECK(bounds().min.x == Approx(10'000));
}

TEST_CASE_METHOD(CadFixture, "The up axis of CAD files can be chosen") {
    const auto [axis, height] = GENERATE(std::pair(UpAxis::Y, 0.06), std::pair(UpAxis::X, 0.11));
    addCadLoaders(resources, {.upAxis = axis});
    writeStepFiles(CadSample::Cart, at("cart.step"));
    load("cart.step", readFile(at("cart.step")));
    CHECK(bounds().max.y == Approx(height));
    CHECK(bounds().max.z == Approx(0.03));
}

TEST_CASE_METHOD(CadFixture, "CAD files load from memory, on several threads at once") {
    const std::string text = stepOf(CadSample::Cart);
    std::array<std::shared_ptr<Model>, 3> models;
    std::vector<std::thread> threads;
    threads.reserve(models.size());
    for (auto& result : models) threads.emplace_back([&] { result = fromText<Model>(text, "a.step"); });
    for (std::thread& thread : threads) thread.join();
    for (const auto& result : models) CHECK(result->data().nodes.size() == 5);
}
