#include "frame/reference_scenes.hpp"

namespace sheaf::test {
namespace {

const RibbonStyle plainRibbonStyle{.lighting = Lighting::Unlit, .fade = 0, .softness = 0};

std::shared_ptr<Ribbon> addRibbon(Scene& scene, const RibbonStyle& style) {
    const auto ribbon = std::make_shared<Ribbon>(style);
    scene.add(ribbon);
    return ribbon;
}

/// In the plane that `flatCamera` looks at.
RibbonPoint flatRibbonPoint(double x, double y, const glm::vec4& color = glm::vec4(1)) {
    return {{x, y, 0}, 0.25f, color, {0, 0, 1}};
}

} // namespace

TEST_CASE_METHOD(Studio, "A ribbon's joins have no gap and no overlap, and a break leaves a gap") {
    RibbonStyle style = plainRibbonStyle;
    style.kind = GENERATE(RibbonKind::Mark, RibbonKind::Trail);
    const auto ribbon = addRibbon(scene, style);
    const glm::vec4 half(white, 0.5);
    for (const glm::dvec2& place : {glm::dvec2(-0.75, -0.5), {-0.25, -0.5}, {0.5, -0.5}, {0.5, 0.5}})
        ribbon->add(flatRibbonPoint(place.x, place.y, half));
    ribbon->breakStrip();
    ribbon->add(flatRibbonPoint(0, 0.5, half));
    ribbon->add(flatRibbonPoint(-0.5, 0.5, half));

    // Its length of 2.75 times its width, in pixels.
    const Image picture = draw();
    int covered = 0, other = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        const float value = srgbToLinear(picture.pixel(i % 64, i / 64).r);
        if (value > 0) ++(std::abs(value - 0.5f) < 0.01f ? covered : other);
    }
    CHECK(covered == 88 * 8);
    CHECK(other == 0);
    CHECK(colorAt(picture, 0.6, -0.6) == looks(white * 0.5f));
    CHECK(colorAt(picture, 0.2, 0.5) == black);
}

TEST_CASE_METHOD(Studio, "A ribbon repeats its image, and fades by age and by its limit") {
    const auto stripes = image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}});
    const auto striped = addRibbon(scene, {.lighting = Lighting::Unlit, .image = stripes, .imageLength = 0.8f});
    const auto ageing = addRibbon(scene, {.lighting = Lighting::Unlit, .life = 4, .fade = 0.5f});
    const auto limited = addRibbon(scene, {.lighting = Lighting::Unlit, .mostPoints = 5, .fade = 1});
    for (const double x : {-1.0, -0.7, 0.3, 1.0}) striped->add(flatRibbonPoint(x, 0.6));
    for (const double x : {-1.0, 1.0}) ageing->add(flatRibbonPoint(x, 0));
    ageing->advance(3);
    for (int i = -9; i <= 2; ++i) {
        limited->add(flatRibbonPoint(i / 2.0, -0.6));
        if (i % 3 == 0) static_cast<void>(draw());
    }

    const Image picture = draw();
    for (const double x : {-0.9, -0.1, 0.7}) CHECK(colorAt(picture, x, 0.6) == red);
    for (const double x : {-0.3, 0.5}) CHECK(colorAt(picture, x, 0.6) == green);
    CHECK(colorAt(picture) == looks(white * 0.5f));
    CHECK(colorAt(picture, -0.5, -0.6) == looks(white * 0.25f, 0.02));
    CHECK(colorAt(picture, 0.5, -0.6) == looks(white * 0.75f, 0.02));
    ageing->advance(1);
    CHECK(colorAt(draw()) == black);
}

TEST_CASE_METHOD(Studio, "A mark that lies exactly on a road is whole from any distance, and hidden by what is on it") {
    settings.antiAliasing = AntiAliasing::Msaa;
    // A slope, far from the origin.
    const Transform road = Transform::lookingAt({4e6, 100, -2e6}, {4e6 + 3, 101, -2e6 - 7}, {0.2, 1, 0});
    const NodeId asphalt = scene.add({mesh(makePlane({.size = {4000, 4000}})), unlit({red, 1})}, {.transform = road});
    const NodeId car = scene.add({mesh(makeBox({2, 0.1, 2})), unlit({blue, 1})}, {.transform = road * at(0, 0.05)});
    const auto mark = addRibbon(scene, plainRibbonStyle);

    for (const double distance : {3.0, 60.0, 1500.0}) {
        for (const double slope : {0.02, 0.2, 3.0}) {
            CAPTURE(distance, slope);
            mark->clear();
            for (int i = -20; i <= 20; ++i)
                mark->add({road.apply({0, 0, i * distance / 20}),
                           static_cast<float>(distance / 20),
                           {green, 1},
                           road.basis[1]});
            camera = Camera::lookingAt(road.apply(glm::dvec3(0.3, slope, 1) * distance), road.translation);
            scene.setFlags(car, {.visible = false});
            scene.setFlags(asphalt, {.visible = false});
            const Image alone = draw();
            scene.setFlags(asphalt, {});
            const Image onRoad = draw();
            int lost = 0, marked = 0;
            for (int i = 0; i < 64 * 64; ++i) {
                marked += alone.pixel(i % 64, i / 64).g > 0;
                lost += std::abs(alone.pixel(i % 64, i / 64).g - onRoad.pixel(i % 64, i / 64).g) > 0.01f;
            }
            CHECK(marked > 20);
            CHECK(lost == 0);
        }
    }

    mark->clear();
    for (const double z : {-3.0, 3.0}) mark->add({road.apply({0, 0, z}), 0.3f, {green, 1}, road.basis[1]});
    scene.setFlags(car, {});
    camera = Camera::lookingAt(road.apply({0, 2, 2}), road.translation);
    CHECK(colorAt(draw()) == blue);
    scene.setFlags(car, {.visible = false});
    CHECK(colorAt(draw()) == green);
    camera = Camera::lookingAt(road.apply({0, -2, 2}), road.translation);
    CHECK(colorAt(draw()) == black);
}

TEST_CASE_METHOD(Studio, "A mark is lit and shadowed as a surface of its colour is, and a trail as smoke is") {
    const auto rubber = std::make_shared<Material>();
    rubber->set("baseColor", glm::vec4(0.6, 0.3, 0.1, 1)).set("roughness", 0.9);
    scene.add({square(2), rubber});
    scene.add({square(0.5f), rubber}, {.transform = at(0, 0.5, 0.5)});
    scene.add(whiteSun().light, {.transform = Transform::lookingAt({0, 1, 1}, {0, 0, 0})});
    const Image bare = draw();

    const auto mark = addRibbon(scene, {});
    for (const double x : {-1.0, 1.0}) mark->add(flatRibbonPoint(x, 0, {0.6, 0.3, 0.1, 1}));
    const auto trail = addRibbon(scene, {.kind = RibbonKind::Trail});
    for (const double x : {-1.0, 1.0}) trail->add({.position = {x, -0.7, 1}});
    rubber->set("baseColor", glm::vec4(blue, 1));
    const Image picture = draw();
    CHECK(colorAt(picture, 0.6) == looks(colorAt(bare, 0.6)));
    CHECK(colorAt(picture, 0.6).r > 0.4f);
    CHECK(colorAt(picture) == black);
    CHECK(colorAt(picture, 0, -0.7) == looks(white * 0.5f));
}

TEST_CASE_METHOD(Stage, "A new point of a long ribbon sends only itself") {
    settings.width = settings.height = 8;
    const auto ribbon = std::make_shared<Ribbon>(RibbonStyle{.lighting = Lighting::Unlit, .mostPoints = 4000});
    const std::vector<PlacedDrawable> drawables{{ribbon}};
    const auto addPointsAndDraw = [&](int count) {
        for (int i = 0; i < count; ++i) ribbon->add(flatRibbonPoint(static_cast<double>(ribbon->end() % 2), 0));
        device->resetStatistics();
        frames.render(manager, {.view = camera, .drawables = drawables}, settings);
        return device->statistics().uploadedBytes;
    };
    addPointsAndDraw(7990);
    addPointsAndDraw(1);
    // The second of these goes round the end of the ring.
    const std::array sent{addPointsAndDraw(1), addPointsAndDraw(12)};
    CHECK(sent[0] == 64);
    CHECK(sent[1] == 12 * 64);
}

TEST_CASE("Marks and trails look as their reference picture does", "[pictures]") {
    checkReferencePicture(
        {"ribbons", [](StillLife& life) {
             const auto mark = addRibbon(life.scene, {});
             const auto trail = addRibbon(life.scene, {.kind = RibbonKind::Trail, .mostPoints = 60, .fade = 0.6f});
             for (int i = 0; i < 60; ++i) {
                 const double x = i / 20.0 - 1.5, turn = i / 6.0;
                 mark->add({{x, 0, 0.6 + 0.15 * std::sin(3 * x)}, 0.2f, {0.02, 0.02, 0.02, 0.9}});
                 trail->add(
                     {{0.7 * std::sin(turn) - 0.35, 0.3 + i / 80.0, 0.7 * std::cos(turn)}, 0.08f, {0.2, 0.8, 1, 1}});
             }
         }});
}

} // namespace sheaf::test
