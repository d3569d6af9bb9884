#include "support/stage.hpp"

#include <future>
#include <random>

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Studio, "Moves, flags and styles reach everything under a node") {
    const NodeId group = scene.addEmpty();
    MeshPart part{square(0.4f), unlit({white, 1})};
    part.variants["night"] = unlit({blue, 1});
    const NodeId child = scene.add(part, {.parent = group, .transform = at(0.3, 0)});
    CHECK(colorAt(draw(), 0.3) == white);
    scene.setPosition(group, {0.4, 0, 0});
    CHECK(colorAt(draw(), 0.3) == black);
    CHECK(colorAt(draw(), 0.7) == white);

    scene.setStyle(group, {.variant = "night"});
    CHECK(colorAt(draw(), 0.7) == blue);
    scene.setStyle(group, {.tint = {yellow, 1}});
    scene.setStyle(child, {.tint = {0, 1, 1, 1}});
    CHECK(colorAt(draw(), 0.7) == green);
    scene.setVisible(group, false);
    CHECK(colorAt(draw(), 0.7) == black);
}

TEST_CASE_METHOD(Studio, "A material can show a picture of another scene") {
    Scene inner;
    const NodeId flag = inner.add({square(), unlit({red, 1})}, {.transform = at(-0.5, 0.5)});
    const auto screen = std::make_shared<Image>(ImageFormat{16, 16}, std::vector<std::byte>(16 * 16 * 4));
    const auto material = unlit({white, 1});
    material->setTexture("baseColorMap", {screen});
    scene.add({square(2), material});

    engine.renderToTexture(inner, flatCamera(), screen, plainSettings());
    CHECK(colorAt(draw(), -0.5, 0.5) == red);
    CHECK(colorAt(draw(), 0.5, -0.5) == black);
    inner.setPosition(flag, {0.5, -0.5, 0});
    engine.renderToTexture(inner, flatCamera(), screen, plainSettings());
    CHECK(colorAt(draw(), 0.5, -0.5) == red);
}

TEST_CASE_METHOD(Studio, "Random edits draw the same as the scene does when met afresh") {
    std::mt19937 random(GENERATE(1, 2, 3));
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const auto anyColor = [&] { return glm::vec4(between(0, 1), between(0, 1), between(0, 1), 1); };
    const auto anyPlace = [&] { return at(between(-0.4, 0.4), between(-0.4, 0.4), between(-0.4, 0.4)); };
    const auto anyGeometry = [&] {
        return std::make_shared<const GeometryObject>(
            GeometryObject{"", {{square(0.2f), unlit(anyColor())}, {mesh(makeSphere(0.08f, 8)), unlit(anyColor())}}});
    };
    const ObjectId shared = scene.addObject(anyGeometry());

    for (int round = 0; round < 12; ++round) {
        for (int edit = 0; edit < 40; ++edit) {
            const std::vector<NodeId> nodes = scene.descendants();
            const auto anyNode = [&] { return nodes.empty() ? NodeId{} : nodes[random() % nodes.size()]; };
            const NodeId node = anyNode(), other = anyNode();
            switch (node ? random() % 12 : 0) {
            case 0:
            case 1: scene.add(shared, {.transform = anyPlace()}); break;
            case 2:
            case 3: scene.add(anyGeometry()->parts[0], {.parent = node, .transform = anyPlace()}); break;
            case 4: scene.remove(node); break;
            case 5: scene.setVisible(node, random() % 3 != 0); break;
            case 6: scene.setStyle(node, {anyColor(), random() % 2 == 0 ? unlit(anyColor()) : nullptr}); break;
            case 7: scene.setObject(shared, anyGeometry()); break;
            case 8:
                if (scene.children(node).empty() && other != node) scene.setParent(node, other);
                break;
            default: scene.setTransform(node, anyPlace());
            }
            if (random() % 16 == 0) draw();
        }
        REQUIRE(countDifferent(draw(), makeEngine().renderImage(scene, flatCamera(), plainSettings())) == 0);
    }
    CHECK(engine.renderer().statistics().instances > 100);
}

TEST_CASE("Scenes and engines can go in either order") {
    auto scene = std::make_unique<Scene>();
    const NodeId node = scene->add({square(), unlit({green, 1})});
    CHECK(colorAt(makeEngine().renderImage(*scene, flatCamera(), plainSettings())) == green);
    scene->setPosition(node, {0.1, 0, 0});

    Engine engine = makeEngine();
    CHECK(colorAt(engine.renderImage(*scene, flatCamera(), plainSettings())) == green);
    scene = std::make_unique<Scene>();
    CHECK(colorAt(engine.renderImage(*scene, flatCamera(), plainSettings())) == black);
}

TEST_CASE("Two engines on two threads draw one scene", "[threads]") {
    Scene scene;
    scene.add({square(), unlit({green, 1})});
    const auto draw = [&] { return colorAt(Engine::headless().renderImage(scene, flatCamera(), plainSettings())); };
    auto other = std::async(std::launch::async, draw);
    CHECK(draw() == green);
    CHECK(other.get() == green);
}

} // namespace
} // namespace sheaf::test
