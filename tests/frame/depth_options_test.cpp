#include "frame/reference_scenes.hpp"

#include <numeric>

namespace sheaf::test {
namespace {

/// A line for each pair of points.
std::shared_ptr<Mesh> linesBetween(std::vector<glm::vec3> points) {
    MeshData lines{.positions = std::move(points), .primitive = Primitive::Lines};
    lines.indices.resize(lines.positions.size());
    std::iota(lines.indices.begin(), lines.indices.end(), 0U);
    return mesh(std::move(lines));
}

int countRed(const Image& picture) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) count += picture.pixel(x, y).r > 0.5f ? 1 : 0;
    return count;
}

TEST_CASE("A strip with a depth bias shows whole on its floor, from any angle and distance") {
    Stage stage;
    const double height = GENERATE(0.3, 5.0, 400.0);
    const Lens lens = GENERATE(Lens{}, Lens{.projection = Projection::Orthographic, .height = 30});
    stage.camera = Camera::lookingAt({3, height, 12}, {0, 0, 0}, lens);
    const auto paint = unlit({1, 0, 0, GENERATE(1.f, 0.9f)});
    CAPTURE(height, lens.projection);
    paint->setDepth({.bias = 1});
    stage.add({mesh(makePlane({.size = {12, 300}})), paint}, at(0.3, 0, -145));
    const Image alone = stage.draw();
    REQUIRE(countRed(alone) > 0);

    stage.add({mesh(makePlane({.size = {900, 700}})), unlit({0, 0, 0, 1})});
    CHECK(countDifferent(stage.draw(), alone, 1) == 0);
}

TEST_CASE("A depth bias does not show a part through what really hides it") {
    Stage stage;
    stage.camera = Camera::lookingAt({0, 0, 10}, {0, 0, 0});
    stage.add({square(2), unlit({0, 0, 1, 1})}, at(0, 0, 0.01));
    const auto paint = unlit({1, 0, 0, 1});
    paint->setDepth({.bias = 1});
    CHECK(stage.colorOf(paint) == looks(blue));
    checkError([&] { paint->setDepth({.bias = std::numeric_limits<float>::quiet_NaN()}); }, ErrorCode::InvalidArgument);
}

TEST_CASE("A part with no depth test shows through solid and blended ones, and is picked there") {
    Studio studio;
    studio.settings.background = Background::sky();
    const auto marker = unlit({1, 0, 0, 1});
    marker->setDepth({.test = false});
    const NodeId node = studio.scene.add({square(), marker}, {.transform = at(0, 0, -3)});
    studio.scene.add({square(2), unlit({0, 0, 1, 1})});
    studio.scene.add({square(2), unlit({0, 1, 0, 0.5})}, {.transform = at(0, 0, 1)});
    CHECK(colorAt(studio.draw()) == looks(red));
    CHECK(studio.engine.pick(studio.scene, studio.camera, {32, 32}, studio.settings).value().node == node);
}

TEST_CASE("A part that writes no depth hides nothing that is drawn later, but does hide the sky") {
    Stage stage;
    stage.settings.background = Background::sky();
    stage.settings.environment.intensity = 1;
    const auto backdrop = unlit({1, 0, 0, 1});
    backdrop->setDepth({.write = false}).setDrawOrder(-1);
    stage.add({square(2), backdrop}, at(0, 0, 2));
    stage.add({square(), unlit({0, 0, 1, 1})});
    const Image picture = stage.draw();
    CHECK(colorAt(picture) == looks(blue));
    CHECK(colorAt(picture, 0.8) == looks(red));
}

TEST_CASE("The draw order decides between parts in one plane, and between blended ones at any depths") {
    Stage stage;
    const float alpha = GENERATE(1.f, 0.5f);
    const auto first = unlit({1, 0, 0, alpha}), second = unlit({0, 0, 1, alpha});
    stage.add({square(2), first});
    stage.add({square(2), second}, at(0, 0, alpha < 1 ? -1 : 0));
    for (const int order : {1, -1, 7}) {
        second->setDrawOrder(order);
        const glm::vec3 top = order > 0 ? blue : red, below = order > 0 ? red : blue;
        CHECK(colorAt(stage.draw()) == looks(top * alpha + below * alpha * (1 - alpha)));
    }
}

TEST_CASE("Lines on a surface are whole at any slant, and lines behind it are hidden") {
    Stage stage;
    stage.settings = plainSettings(128);
    stage.settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    stage.camera = Camera::lookingAt({0.7, GENERATE(0.6, 4.0), 4}, {0, 0, 0});
    const auto ink = unlit({1, 0, 0, 1});
    ink->set("lineWidth", GENERATE(1, 4));
    const auto lines = linesBetween({{-1, 0, -1}, {1, 0, -0.6}, {-1, 0, 1}, {1, 0, 1}, {0, 0, -1}, {0.3, 0, 1}});
    const InstanceId drawn = stage.add({lines, ink});
    const Image alone = stage.draw();
    REQUIRE(countRed(alone) > 60);

    stage.add({mesh(makePlane({.size = {6, 6}})), unlit({0, 0, 0, 1})});
    CHECK(countDifferent(stage.draw(), alone, 1) <= countRed(alone) / 100);
    stage.manager.setTransform(drawn, at(0, -0.25));
    CHECK(countRed(stage.draw()) == 0);
}

TEST_CASE("A stripe and lines on surfaces look as their reference picture does", "[pictures]") {
    checkReferencePicture({"coplanar", [](StillLife& life) {
                               const auto stripe = matte({0.9, 0.7, 0.02});
                               stripe->setDepth({.bias = 1});
                               life.scene.add({mesh(makePlane({.size = {3, 0.4}})), stripe},
                                              {.transform = at(0, 0, 0.8)});
                               std::vector<glm::vec3> points;
                               for (const float z : {-1.f, -0.6f, -0.2f, 0.2f})
                                   points.insert(points.end(), {{-1.5f, 0, z}, {1.5f, 0, z + 0.1f}});
                               life.scene.add({linesBetween(points), unlit({1, 0, 0, 1})});
                           }});
}

} // namespace
} // namespace sheaf::test
