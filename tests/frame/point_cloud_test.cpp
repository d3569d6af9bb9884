#include "frame/reference_scenes.hpp"
#include "support/clouds.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace sheaf::test {
namespace {

struct CloudStage : Stage {
    CloudStage() { settings.background = Background::transparent(); }

    std::uint64_t pointsDrawn() {
        draw();
        return device->statistics().points;
    }
    Image drawEveryPoint() {
        const float spacing = std::exchange(settings.pointClouds.spacing, 0);
        Image picture = draw();
        settings.pointClouds.spacing = spacing;
        return picture;
    }
    /// In pixels, counting those on an edge by their share.
    double coveredArea() {
        const Image picture = draw();
        double area = 0;
        for (std::size_t i = 3; i < picture.pixels().size(); i += 4) area += std::to_integer<int>(picture.pixels()[i]);
        return area / 255;
    }

    std::shared_ptr<Material> paint = unlit({white, 1});
};

/// The pixels that are not solid in `thinned`, though they and all around them are in `whole`.
int countCloudHoles(const Image& thinned, const Image& whole) {
    const auto isSolid = [](const Image& picture, int x, int y) {
        return picture.pixels()[4 * (y * picture.width() + x) + 3] == std::byte{255};
    };
    int holes = 0;
    for (int y = 1; y + 1 < whole.height(); ++y) {
        for (int x = 1; x + 1 < whole.width(); ++x) {
            bool isHole = !isSolid(thinned, x, y);
            for (int i = 0; i < 9 && isHole; ++i) isHole = isSolid(whole, x + i % 3 - 1, y + i / 3 - 1);
            holes += isHole;
        }
    }
    return holes;
}

double discArea(double diameter) {
    return std::numbers::pi * diameter * diameter / 4;
}

TEST_CASE_METHOD(CloudStage, "A point is a disc of its size in pixels or in metres, with a smooth edge") {
    settings.antiAliasing = AntiAliasing::Msaa;
    add({mesh(pointsAt({{0.01, 0.02, 0}})), paint});
    paint->set("pointSize", 20);
    CHECK(coveredArea() == Approx(discArea(20)).epsilon(0.01));
    const Image picture = draw();
    int partlyCovered = 0;
    for (int i = 0; i < 64 * 64; ++i) partlyCovered += glm::fract(picture.pixel(i % 64, i / 64).a) > 0;
    CHECK(partlyCovered > 30);
    settings.pixelRatio = 1.5f;
    CHECK(coveredArea() == Approx(discArea(30)).epsilon(0.01));
    settings.pixelRatio = 1;

    // The picture is 2 metres high, and the larger of the two sizes counts.
    paint->set("pointDiameter", 0.25);
    CHECK(coveredArea() == Approx(discArea(20)).epsilon(0.01));
    paint->set("pointDiameter", 1);
    CHECK(coveredArea() == Approx(discArea(32)).epsilon(0.01));
    camera = Camera::lookingAt({0, 0, 4}, {0, 0, 0});
    camera.window = {{-0.15, -0.25}, {0.35, 0.25}};
    CHECK(coveredArea() == Approx(discArea(32)).epsilon(0.01));
}

TEST_CASE_METHOD(CloudStage, "A point whose centre is outside the picture still shows its rim") {
    paint->set("pointSize", 24);
    camera = GENERATE(flatCamera(), Camera::lookingAt({0, 0, 1}, {0, 0, 0}));
    add({mesh(pointsAt({{-0.1, 0.05, 0}})), paint});
    camera.window = {{-1, -1}, {1, 1}};
    const Image whole = draw();

    // The top right quarter of the same picture, and the bottom right.
    settings.width = settings.height = 32;
    for (const int row : {0, 1}) {
        camera.window = {{0, -row}, {1, 1 - row}};
        const Image tile = draw();
        int covered = 0, different = 0;
        for (int i = 0; i < 32 * 32; ++i) {
            covered += tile.pixel(i % 32, i / 32).a > 0;
            different += tile.pixel(i % 32, i / 32) != whole.pixel(32 + i % 32, 32 * row + i / 32);
        }
        CHECK(covered > 40);
        CHECK(different == 0);
    }
}

TEST_CASE_METHOD(CloudStage, "A cloud draws about as many points as it has pixels, and leaves no holes") {
    const bool isVolume = GENERATE(false, true);
    CAPTURE(isVolume);
    constexpr std::size_t count = 150'000;
    const MeshData points = scatteredPoints(count, {1, 1, isVolume ? 1 : 0});
    const auto cloud = mesh(points);
    const glm::dvec3 place(3e6, 0, -2e6);
    add({cloud, paint}, Pose{place, glm::angleAxis(0.3f, glm::vec3(0, 1, 0)), {-2, 2, 2}});
    settings.width = settings.height = 40;

    // Inside or just before it, near, far, and a speck.
    for (const double distance : {0.5, 7.0, 30.0, 3000.0}) {
        CAPTURE(distance);
        camera = Camera::lookingAt(place + glm::dvec3(0.2, 0.3, 1) * distance, place);
        const double area = coveredArea();
        CHECK(area > 0);
        CHECK(static_cast<double>(device->statistics().points) < 4000 + 32 * area);
        if (distance > 100) {
            CHECK(device->statistics().points < 10);
            continue;
        }
        const Image thinned = draw();
        CHECK(countCloudHoles(thinned, drawEveryPoint()) <= area / 500);
        if (distance > 10) CHECK(device->statistics().points == count);
    }
    CHECK(cloud->data().indices == points.indices);
}

TEST_CASE_METHOD(CloudStage, "Every point of any cloud is in its tree once") {
    const unsigned seed = GENERATE(range(1U, 7U));
    CAPTURE(seed);
    // Lines, sheets and volumes, with points that are repeated and points at every scale.
    MeshData points = scatteredPoints(1000 + 700 * seed, {0.9, seed % 3 == 0 ? 0 : 0.9, seed % 2 == 0 ? 0 : 0.9}, seed);
    std::fill_n(points.positions.begin(), 150 * seed, glm::vec3(0.5, 0.5, 0));
    for (int i = 0; i < 140; ++i) points.positions[points.positions.size() - 1 - i] *= std::ldexp(1.f, -i);
    const MeshPart part{mesh(points), paint, 10};

    const InstanceId inTree = add(part);
    const Image fromTree = drawEveryPoint();
    CHECK(device->statistics().points == part.indices().size());
    manager.removeInstance(inTree);
    // Such small parts get no tree.
    for (std::uint32_t first = 10; first < points.indices.size(); first += 500) add({part.mesh, paint, first, 500});
    CHECK(countDifferent(fromTree, draw()) == 0);
}

TEST_CASE("A still thins a cloud from the first picture on, and its data outputs and picking do not") {
    Studio studio;
    constexpr std::size_t count = 30'000;
    const auto cloud = mesh(scatteredPoints(count, glm::vec3(0.2f)));
    studio.scene.add({cloud});
    studio.draw();
    CHECK(studio.engine.renderer().statistics().points < count / 4);
    // Also when it keeps changing.
    for (unsigned seed = 2; seed < 5; ++seed) {
        cloud->setData(scatteredPoints(count, glm::vec3(0.2f), seed));
        studio.draw();
        CHECK(studio.engine.renderer().statistics().points < count / 4);
    }

    // The nearest point whose square, two pixels wide, covers the centre of this pixel.
    const glm::vec2 place(0.5 / 32, -0.5 / 32);
    float nearest = -1;
    for (const glm::vec3& point : cloud->data().positions)
        if (std::max(std::abs(point.x - place.x), std::abs(point.y - place.y)) < 1.f / 32)
            nearest = std::max(nearest, point.z);
    studio.settings.outputs.depth = true;
    const Capture capture = studio.engine.capture(studio.scene, studio.camera, studio.settings);
    CHECK(capture.depth[32 * 64 + 32] == Approx(10 - nearest).margin(1e-5));
    const std::optional<Hit> hit = studio.engine.pick(studio.scene, studio.camera, {32, 32}, studio.settings);
    REQUIRE(hit);
    CHECK(hit->position.z == Approx(nearest).margin(1e-5));

    studio.settings.pointClouds.spacing = 0;
    CHECK(studio.engine.capture(studio.scene, studio.camera, studio.settings).depth == capture.depth);
    studio.settings.pointClouds.spacing = -1;
    checkError([&] { return studio.draw(); }, ErrorCode::InvalidArgument, {"pointClouds.spacing"});
}

TEST_CASE("A cloud is thinned for its outline too") {
    Studio studio;
    constexpr std::size_t count = 100'000;
    const NodeId node = studio.scene.add({mesh(scatteredPoints(count, glm::vec3(0.2f)))});
    const Image plain = studio.engine.renderImage(studio.scene, studio.camera, studio.settings);
    studio.scene.setOutlined(node, true);
    studio.engine.renderer().resetStatistics();
    const Image outlined = studio.engine.renderImage(studio.scene, studio.camera, studio.settings);
    CHECK(studio.engine.renderer().statistics().points < count / 2);
    CHECK(countDifferent(plain, outlined) > 50);
}

TEST_CASE_METHOD(CloudStage, "A frame that does not wait shows a sample of a large cloud until its tree is there") {
    settings.waitForShaders = false;
    add({mesh(scatteredPoints(300'000, {0.5, 0.5, 0})), paint});
    RenderView view;
    frames.render(manager, {.view = camera, .renderView = &view}, settings);
    CHECK(device->statistics().points < 64 * 64);
    CHECK(view.progress() == 0);
    CHECK_FALSE(manager.isSettled());

    manager.settle();
    frames.render(manager, {.view = camera, .renderView = &view}, settings);
    CHECK(view.progress() == 1);
    CHECK(coveredArea() == Approx(33 * 33).epsilon(0.07));

    // A move to another batch keeps the tree.
    const std::uint64_t thinned = pointsDrawn();
    paint->setAlphaMode(AlphaMode::Mask);
    CHECK(pointsDrawn() == thinned);
    CHECK(device->statistics().uploadedBytes < 4096);
}

TEST_CASE_METHOD(CloudStage, "A cloud keeps its picture when the meshes before it in the pool go") {
    const PartId large = manager.addPart({mesh(scatteredPoints(40'000, glm::vec3(1))), paint});
    add({mesh(scatteredPoints(3000, {0.2, 0.2, 0}, 2)), paint});
    const Image before = draw();
    const std::uint64_t bytes = device->statistics().liveBytes;
    manager.removePart(large);
    CHECK(countDifferent(before, draw()) == 0);
    CHECK(device->statistics().liveBytes < bytes - 40'000 * 12);
}

TEST_CASE_METHOD(CloudStage, "A cloud's shadow has no holes, and its own discs do not shade each other") {
    MeshData sheet = scatteredPoints(20'000, {0.3, 0.3, 0});
    sheet.normals.assign(sheet.positions.size(), {0, 0, 1});
    const auto chalk = matte();
    chalk->set("pointDiameter", 0.04);
    add({mesh(sheet), chalk}, at(-0.5, 0, 1));
    add({square(2), matte()});
    lights = {whiteSun(glm::normalize(glm::vec3(1, 0, -1)))};
    const Image picture = draw();
    for (const double y : {-0.2, -0.1, 0.0, 0.1, 0.2}) {
        CHECK(colorAt(picture, 0.5 + y, y) == looks(black));
        CHECK(colorAt(picture, -0.5 + y, y) == looks(glm::vec3(std::sqrt(0.5f)), 0.03));
    }
}

TEST_CASE_METHOD(CloudStage, "Eye-dome lighting darkens points behind a step, and nothing else") {
    settings.background = Background::solid(blue);
    settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    paint->set("pointSize", 4);
    const auto sheet = mesh(scatteredPoints(3000, {0.25, 0.5, 0}));
    add({sheet, paint}, at(-0.25, 0));
    add({sheet, paint}, at(0.25, 0, 2));
    // A solid behind the nearer sheet, and one before the farther.
    add({square(0.6f), unlit({red, 1})}, at(0.6, 0));
    add({square(0.25f), unlit({green, 1})}, at(-0.3, 0.3, 1));
    const Image plain = draw();
    settings.pointClouds.eyeDome = 1;
    const Image shaded = draw();

    // The nearer sheet starts two pixels left of the middle.
    CHECK(plain.pixel(29, 36) == glm::vec4(1));
    CHECK(shaded.pixel(29, 36).r < 0.7);
    CHECK(shaded.pixel(29, 36).a == 1);
    int changedElsewhere = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        const int x = i % 64, y = i / 64;
        if (x < 27 || x > 31 || y < 13 || y > 50) changedElsewhere += shaded.pixel(x, y) != plain.pixel(x, y);
    }
    CHECK(changedElsewhere == 0);
}

/// Puts a scan of a bumpy ball in place of the ball.
void scanTheBall(StillLife& life) {
    MeshData scan = scatteredPoints(25'000, glm::vec3(1));
    for (glm::vec3& point : scan.positions) {
        const glm::vec3 waves = glm::sin(9.f * glm::normalize(point));
        point = glm::normalize(point) * (0.55f + 0.08f * waves.x * waves.y * waves.z);
    }
    life.scene.remove(life.ball);
    life.paint = unlit({0.9, 0.8, 0.6, 1});
    life.paint->set("pointSize", 3);
    life.scene.add({mesh(scan), life.paint}, {.transform = at(-0.35, 0.6)});
}

TEST_CASE("Point clouds look as their reference pictures do", "[pictures]") {
    checkReferencePicture({"eye_dome", [](StillLife& life) { life.settings.pointClouds.eyeDome = 1; }, scanTheBall});
    const auto addDiscs = [](StillLife& life) {
        life.paint = unlit({1, 0.4, 0.05, 1});
        life.scene.add({mesh(scatteredPoints(40, {1.6, 0.6, 1.2})), life.paint}, {.transform = at(0, 0.8, 0.4)});
    };
    checkReferencePicture({"round_points", [](StillLife& life) { life.paint->set("pointDiameter", 0.16); }, addDiscs});
}

} // namespace
} // namespace sheaf::test
