#include "frame/reference_scenes.hpp"
#include "support/rigs.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

/// White lines, two pixels wide.
constexpr EdgeSettings whiteEdges{.enabled = true, .color = white, .width = 2};

/// Black parts on black, so that the picture holds the coverage of the lines.
struct EdgeStage : Stage {
    EdgeStage() { settings.edges = whiteEdges; }

    InstanceId addShape(MeshData data, const Transform& world = {}, const InstanceOptions& options = {}) {
        return add({mesh(std::move(data)), ink}, world, options);
    }

    std::shared_ptr<Material> ink = unlit({black, 1});
};

/// The width in pixels of all the lines that cross the middle row.
double lineWidthsAcross(const Image& picture) {
    double sum = 0;
    for (int x = 0; x < picture.width(); ++x) sum += colorAt(picture, (2 * x + 1.0) / picture.width() - 1).r;
    return sum;
}

Transform turnedByDegrees(float degrees) {
    return Pose{.rotation = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0))};
}

TEST_CASE_METHOD(EdgeStage, "Edges have their width in pixels wherever they lie") {
    const InstanceId box = addShape(makeBox());
    settings.edges.width = GENERATE(0.5f, 1.5f);
    settings.pixelRatio = settings.edges.width > 1 ? 2 : 1;
    settings.supersampling = settings.edges.width > 1 ? 2 : 1;
    for (const double shift : {0.0, 0.3, 0.5}) {
        manager.setTransform(box, at(shift / 32, 0));
        CHECK(lineWidthsAcross(draw()) == Approx(2 * settings.edges.width * settings.pixelRatio).margin(0.03));
    }
}

TEST_CASE_METHOD(EdgeStage, "Edges go by the crease angle, and a cylinder's silhouettes by the camera") {
    const InstanceId prism = addShape(makeCylinder(0.8f, 1, 8));
    CHECK(lineWidthsAcross(draw()) == Approx(10).margin(0.05));
    settings.edges.creaseDegrees = 45;
    CHECK(lineWidthsAcross(draw()) == Approx(4).margin(0.05));
    manager.removeInstance(prism);

    addShape(makeCylinder(0.5f, 1, 720), Pose{.scale = {-1, 1, 1}});
    for (const glm::dvec3 eye : {glm::dvec3(0, 0, 3), glm::dvec3(-2, 0, -1)}) {
        camera = Camera::lookingAt(eye, {0, 0, 0});
        const Image picture = draw();
        const double rim =
            std::tan(std::asin(0.5 / glm::length(eye))) / std::tan(glm::radians(camera.lens.fovDegrees / 2));
        CHECK(colorAt(picture, rim) == looks(white));
        CHECK(colorAt(picture, -rim) == looks(white));
        CHECK(lineWidthsAcross(picture) == Approx(4).margin(0.05));
    }
    settings.edges.silhouettes = false;
    CHECK(lineWidthsAcross(draw()) == 0);
}

TEST_CASE_METHOD(EdgeStage, "Hidden edges are left out or dimmed, also behind a thin sheet, but not behind a pane") {
    settings.antiAliasing = GENERATE(AntiAliasing::Msaa, AntiAliasing::Temporal);
    addShape(makeBox());
    // The gap is a pixel deep.
    const InstanceId sheet = add({square(4), ink}, at(0, 0, 0.53));
    CHECK(lineWidthsAcross(draw()) == 0);
    settings.edges.hiddenOpacity = 0.25f;
    CHECK(lineWidthsAcross(draw()) == Approx(1).margin(0.03));
    settings.edges.hiddenOpacity = 0;
    manager.setOptions(sheet, {.xray = true});
    CHECK(lineWidthsAcross(draw()) == Approx(4).margin(0.03));
}

TEST_CASE_METHOD(EdgeStage, "Edges in valleys and between touching parts are whole from any side, at any place") {
    const glm::dvec3 place = GENERATE(glm::dvec3(0), glm::dvec3(6e6, 0, -2e6));
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.edges.width = 3;
    addShape(makePlane({.size = {2000, 2000}}), Transform::at(place), {.edges = false});
    for (const double x : {-0.5, 0.5}) addShape(makeBox(), Transform::at(place + glm::dvec3(x, 0.5, -0.5)));

    std::mt19937 random(7);
    const auto any = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int view = 0; view < 25; ++view) {
        const glm::dvec3 eye = glm::normalize(glm::dvec3(any(-2, 2), any(0.1, 2), any(0.3, 2))) * any(2.5, 5);
        camera = Camera::lookingAt(place + eye, place);
        const Image picture = draw();
        int gaps = 0;
        // Along the foot of the boxes, and up the joint between them.
        for (int step = 0; step <= 40; ++step) {
            for (const glm::dvec3 point : {glm::dvec3(step / 25.0 - 0.8, 0, 0), glm::dvec3(0, step / 50.0, 0)}) {
                const glm::dvec3 seen = (point - eye) * glm::dmat3(camera.transform.basis);
                const glm::dvec2 where =
                    glm::dvec2(seen) / -seen.z / std::tan(glm::radians(camera.lens.fovDegrees / 2.0));
                if (std::max(std::abs(where.x), std::abs(where.y)) < 0.95 &&
                    colorAt(picture, where.x, where.y).r < 0.98)
                    ++gaps;
            }
        }
        CAPTURE(eye);
        CHECK(gaps == 0);
    }
}

TEST_CASE_METHOD(EdgeStage, "A section plane cuts edges, and gets a line where it meets the surface") {
    addShape(makeBox());
    settings.sectionPlanes = {{{0.25, 0, 0}, {1, 0, 0}}};
    const Image picture = draw();
    CHECK(colorAt(picture, 0.1, 0.5) == white);
    CHECK(colorAt(picture, 0.4, 0.5) == black);
    CHECK(colorAt(picture, 0.25) == white);
    CHECK(lineWidthsAcross(picture) == Approx(4).margin(0.03));
}

TEST_CASE_METHOD(EdgeStage, "Edges fade in fog, keep their colour at any exposure, and cover a clear background") {
    addShape(makePlane({.normal = {0, 0, 1}}));
    settings.exposure = 5;
    settings.toneMapping = ToneMapping::Aces;
    settings.background = Background::transparent();
    settings.edges.color = red;
    CHECK(draw().pixel(48, 32) == glm::vec4(red, 1));
    settings.fog = {.density = 0.1f, .color = black};
    CHECK(draw().pixel(48, 32).a == Approx(std::exp(-1)).margin(0.01));
}

TEST_CASE_METHOD(EdgeStage, "Edges take one draw, are found once, and follow a change of their mesh") {
    const auto shape = mesh(makeBox());
    add({shape, ink});
    for (int i = 0; i < 200; ++i) addShape(makeBox(glm::vec3(0.3f + 0.001f * static_cast<float>(i))), at(0, 0.75));
    settings.occlusionCulling = false;
    const auto warmFrame = [&] {
        for (int frame = 0; frame < 3; ++frame) static_cast<void>(draw());
        return device->statistics();
    };
    manager.settle();
    const Statistics with = warmFrame();

    settings.edges.enabled = false;
    const Statistics without = warmFrame();
    // One for the lines, and one to paint them.
    CHECK(with.drawCalls == without.drawCalls + 2);
    // A box's twelve edges alone would take 192 bytes.
    CHECK(with.uploadedBytes - without.uploadedBytes < 201 * 100);

    settings.edges.enabled = true;
    shape->setData(makeBox({1.5, 1, 1}));
    const Image picture = draw();
    CHECK(colorAt(picture, 0.5) == black);
    CHECK(colorAt(picture, 0.75) == white);
}

TEST_CASE_METHOD(Studio, "Edges follow joints, and a node can do without them") {
    settings.edges = whiteEdges;
    const NodeId arm = scene.add(bendingArm(unlit({black, 1})));
    CHECK(colorAt(draw(), 0.8) == white);
    scene.play(arm, "bend", {.time = 0.999999});
    scene.advance(0);
    const Image bent = draw();
    CHECK(colorAt(bent, 0.8) == black);
    CHECK(colorAt(bent, 0, 0.8) == white);
    CHECK(colorAt(bent, 0, 0.5) == black);
    scene.setEdges(arm, false);
    CHECK(colorAt(draw(), 0, 0.8) == black);
}

TEST_CASE_METHOD(EdgeStage, "Edges follow morph targets, beside parts that have nothing to draw") {
    MeshData plane = makePlane({.normal = {0, 0, 1}});
    plane.morphTargets = {{.positions = plane.positions}};
    const DeformationId grown = manager.addDeformation();
    manager.setDeformation(grown, {.morphWeights = std::array{0.5f}});
    addShape(plane, {}, {.deformation = grown});
    addShape({});
    addShape({.positions = {{0, 0, 0}, {0.5, 0, 0}}, .indices = {0, 0, 0, 0, 1, 1}});
    addShape(makeBox(), Pose{.scale = glm::vec3(0)});
    const Image picture = draw();
    CHECK(colorAt(picture, 0.75) == white);
    CHECK(lineWidthsAcross(picture) == Approx(4).margin(0.03));
}

TEST_CASE_METHOD(EdgeStage, "Settings for edges and outlines that make no sense are refused") {
    const auto refuses = [&](std::string_view word) {
        checkError([&] { return draw(); }, ErrorCode::InvalidArgument, {word});
        settings = plainSettings();
    };
    settings.edges.width = NAN;
    refuses("edges.width");
    settings.edges.creaseDegrees = 181;
    refuses("edges.creaseDegrees");
    settings.edges.hiddenOpacity = -1;
    refuses("edges.hiddenOpacity");
    settings.edges.color.g = INFINITY;
    refuses("edges.color");
    settings.outline.width = 1e9f;
    refuses("outline.width");
}

TEST_CASE_METHOD(Stage, "A wireframe shows the sides of all triangles on every tier, and follows its mesh") {
    settings.wireframe = true;
    const auto shape = square();
    // Half a pixel aside, so that its lines run through the centres of pixels. It is seen from behind.
    Transform world = turnedByDegrees(180);
    world.translation = {1.0 / 64, 1.0 / 64, 0};
    add({shape, unlit({white, 1})}, world);
    const Image picture = draw();
    CHECK(lineWidthsAcross(picture) == 3);
    CHECK(colorAt(picture, 0.51) == white);

    shape->setData(makePlane({.normal = {0, 0, 1}, .size = {1.5, 1.5}}));
    const Image changed = draw();
    CHECK(colorAt(changed, 0.51) == black);
    CHECK(colorAt(changed, 0.76) == white);
}

TEST_CASE("Edges and a wireframe look as their reference pictures do", "[pictures]") {
    checkReferencePicture({"edges", [](StillLife& life) {
                               life.settings.edges = {.enabled = true, .width = 2, .hiddenOpacity = 0.25f};
                           }});
    const auto leaveBoxAndCoarseBall = [](StillLife& life) {
        for (const NodeId node : life.scene.descendants())
            if (node != life.box && node != life.sun) life.scene.remove(node);
        life.scene.add({mesh(makeSphere(0.6f, 10)), life.paint}, {.transform = at(-0.35, 0.6)});
    };
    checkReferencePicture(
        {"wireframe", [](StillLife& life) { life.settings.wireframe = true; }, leaveBoxAndCoarseBall});
}

} // namespace
} // namespace sheaf::test
