#include "frame/reference_scenes.hpp"

#include <sheaf/resource/color_map.hpp>

#include <glm/gtc/quaternion.hpp>

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

/// Adds a copy of `shape`, moved by `offset`, or with `isCavity` its inside.
void appendShell(MeshData& all, const MeshData& shape, const glm::vec3& offset = {}, bool isCavity = false) {
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const glm::vec3& position : shape.positions) all.positions.push_back(position + offset);
    for (std::size_t i = 0; i < shape.indices.size(); ++i)
        all.indices.push_back(first + shape.indices[isCavity ? shape.indices.size() - 1 - i : i]);
}

/// Cut at z = 0, with the camera in the half that is gone.
struct CutStage : Stage {
    CutStage() {
        settings.sectionPlanes = {{}};
        settings.sectionCaps.outlineWidth = 0;
        settings.outputs = {.depth = true, .normals = true, .ids = true, .labels = true};
    }

    InstanceId addSolid(MeshData data, std::uint32_t id, const Transform& world = {}, const glm::vec3& color = red) {
        return add({mesh(std::move(data)), unlit({color, 1})}, world, {.identity = {id, 10 * id}});
    }
    void take() { seen = frames.capture(manager, {camera, lights}, settings); }

    [[nodiscard]] std::size_t pixelAt(double x, double y) const {
        return static_cast<int>((1 - y) / 2 * seen.height) * seen.width + static_cast<int>((1 + x) / 2 * seen.width);
    }
    /// The id of the cap there, or 0 if that is nothing or anything else.
    [[nodiscard]] std::uint32_t capAt(double x, double y = 0) const {
        return std::abs(seen.depth[pixelAt(x, y)] - 10) < 1e-3 ? seen.ids[pixelAt(x, y)] : 0;
    }

    Capture seen;
};

} // namespace

TEST_CASE_METHOD(Stage, "What a plane leaves of a face is lit as before, from either side") {
    const auto material = matte();
    material->setDoubleSided(true);
    const double facing = GENERATE(1, -1);
    add({square(2), material}, Transform::lookingAt({}, {0, 0, -facing}));
    lights = {whiteSun()};
    settings.sectionPlanes = {{.point = {0.3, 0, 0}, .normal = {-1, 0, 0}}};
    const Image cut = draw();
    CHECK(colorAt(cut, -0.5, 0.6) + colorAt(cut, 0.6, 0.1) == looks(white));
    CHECK(colorAt(cut, -0.5, -0.6) + colorAt(cut, 0.6, 0.9) == looks(white));
}

TEST_CASE_METHOD(CutStage, "A cap lies on its plane in every output, and in picking") {
    const float mirror = GENERATE(1.f, -1.f);
    const glm::dvec3 origin = GENERATE(glm::dvec3(0), glm::dvec3(4e6, -3e6, 5e6));
    const auto material = unlit({yellow, 1});
    material->setDoubleSided(mirror < 0);
    add({mesh(makeSphere(0.4f)), material}, Pose{origin, glm::angleAxis(1.f, green), {2 * mirror, 2, 2}},
        {.tint = {green, 1}, .identity = {7, 8, 9}});
    camera.transform.translation += origin;
    settings.sectionPlanes = {{origin + glm::dvec3(0, 0, 0.48), {0, 0, 3}}};
    settings.sectionCaps.outlineWidth = 2;
    take();

    // The cap has a radius of 0.64.
    const std::size_t pixel = pixelAt(0.6, 0);
    CHECK(colorAt(*seen.color, 0.5) == green);
    CHECK(seen.depth[pixel] == Approx(9.52).margin(1e-3));
    CHECK(seen.normals[pixel] == Near(glm::vec3(0, 0, 1), 1e-3));
    CHECK(seen.ids[pixel] == 7);
    CHECK(seen.labels[pixel] == 8);
    CHECK(seen.depth[pixelAt(0.7, 0)] > 9.6);
    CHECK(colorAt(*seen.color, 0.64) == looks(settings.sectionCaps.outlineColor));

    const std::optional<SurfacePoint> picked = frames.pick(manager, camera, {32, 32}, settings);
    REQUIRE(picked);
    CHECK(picked->identity == Identity{7, 8, 9});
    CHECK(picked->position.z - origin.z == Approx(0.48).margin(1e-3));
    CHECK(manager.instanceCount() == 1);
    CHECK(manager.partCount() == 1);
}

TEST_CASE_METHOD(CutStage, "Only what is closed gets a cap") {
    const std::shared_ptr<Mesh> box = mesh(makeBox());
    const auto addFaces = [&](std::uint32_t first, std::uint32_t count, const glm::vec3& color) {
        add({box, unlit({color, 1}), 6 * first, 6 * count}, {}, {.identity = {1}});
    };
    MeshData room;
    appendShell(room, box->data(), {}, true);
    const auto walls = unlit({red, 1});

    bool isClosed = false;
    SECTION("a box that lacks one face, whichever") {
        const std::uint32_t missing = GENERATE(0, 5);
        addFaces(missing == 0 ? 1 : 0, 5, red);
    }
    SECTION("a room") {
        add({mesh(room), walls}, {}, {.identity = {1}});
    }
    SECTION("a box, if caps are off") {
        addFaces(0, 6, red);
        settings.sectionCaps.fill = SectionCaps::Fill::None;
    }
    SECTION("a box in three colours, of which the commonest fills it") {
        addFaces(0, 1, green);
        addFaces(1, 4, red);
        addFaces(5, 1, blue);
        isClosed = true;
    }
    SECTION("a double-sided box that is inside out") {
        walls->setDoubleSided(true);
        add({mesh(room), walls}, {}, {.identity = {1}});
        isClosed = true;
    }
    SECTION("a box whose faces only rounding keeps apart") {
        MeshData loose = box->data();
        loose.positions[0].x = std::nextafter(loose.positions[0].x, 0.f);
        addSolid(loose, 1);
        isClosed = true;
    }
    take();
    CHECK(capAt(0) == (isClosed ? 1 : 0));
    if (isClosed) CHECK(colorAt(*seen.color) == red);
}

TEST_CASE_METHOD(CutStage, "Caps are right for parts that are hollow, nested, touching or overlapping") {
    MeshData hollow;
    appendShell(hollow, makeBox({1.8, 1, 1}));
    appendShell(hollow, makeBox({1, 0.5, 0.5}), {}, true);
    const std::shared_ptr<Mesh> housing = mesh(hollow);
    // Its cavity may have a colour of its own.
    const std::uint32_t outerIndices = GENERATE(72, 36);
    add({housing, unlit({red, 1}), 0, outerIndices}, {}, {.identity = {1}});
    add({housing, unlit({white, 1}), outerIndices}, {}, {.identity = {1}});
    addSolid(makeBox(glm::vec3(0.5f)), 2, at(-0.25, 0), green);
    addSolid(makeSphere(0.15f), 3, at(0.7, 0), blue);
    addSolid(makeBox({0.2, 0.6, 0.2}), 4, at(0.2, 0.6), yellow);
    take();

    CHECK(capAt(-0.7) == 1);
    CHECK(capAt(-0.25) == 2);
    CHECK(capAt(0.25) == 0);
    CHECK(capAt(0.7) == 3);
    CHECK(capAt(0.2, 0.4) == 4);
    const std::array colors{black, red, green, blue, yellow};
    int wrong = 0;
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        const glm::dvec2 place = (glm::dvec2(glm::ivec2(pixel % 64, pixel / 64)) + 0.5) / 32.0 - 1.0;
        const std::uint32_t id = capAt(place.x, place.y);
        wrong += id != 0 && colorAt(*seen.color, place.x, place.y) != colors[id];
    }
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(CutStage, "A plane in a face caps the solid behind it, and leaves nothing of the one before it") {
    addSolid(makeBox({1, 1, 0.6}), 1, at(0, 0, -0.3));
    const auto lid = unlit({green, 1});
    lid->setDoubleSided(true);
    add({mesh(makeBox({1.6, 1.6, 0.6})), lid}, at(0, 0, 0.3), {.identity = {2}});
    take();
    CHECK(capAt(0) == 1);
    CHECK(std::ranges::count(seen.ids, 1) == 32 * 32);
    CHECK(std::ranges::count(seen.ids, 2) == 0);
}

TEST_CASE_METHOD(CutStage, "Caps match the union of random boxes, seen in perspective past several planes") {
    std::mt19937 random(GENERATE(1, 2, 3, 4));
    const auto any = [&] { return std::uniform_real_distribution(-1.f, 1.f)(random); };
    const auto anyVector = [&] { return glm::vec3{any(), any(), any()}; };
    MeshData all;
    std::vector<Transform> intoBoxes;
    for (int i = 0; i < 12; ++i) {
        const Transform place =
            Pose{0.6f * anyVector(), glm::angleAxis(3 * any(), glm::normalize(anyVector())), 0.6f + 0.3f * anyVector()};
        MeshData box = makeBox();
        for (glm::vec3& position : box.positions) position = place.apply(position);
        appendShell(all, box);
        intoBoxes.push_back(place.inverse());
    }
    addSolid(all, 1);
    settings.sectionPlanes = {{{0, 0, 0.1}, {0.5, 0.1, 1}}, {{0, 0, 0.1}, {-0.5, 0.2, 1}}, {{0, 0.4, 0}, {0, 1, 1}}};
    camera = Camera::lookingAt({0, 0.3, 2.5}, {0, 0, 0});
    take();

    int onCaps = 0, wrong = 0;
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        // Where the pixel's ray enters what the planes keep, and how far inside any box that is.
        const Ray ray = camera.ray({pixel % 64, pixel / 64}, {64, 64});
        const glm::dvec3 direction = ray.direction;
        double entry = 0;
        for (const SectionPlane& plane : settings.sectionPlanes) {
            const glm::dvec3 normal = plane.normal;
            entry = std::max(entry, glm::dot(plane.point - ray.origin, normal) / glm::dot(direction, normal));
        }
        double inside = -1;
        for (const Transform& intoBox : intoBoxes) {
            const glm::dvec3 local = glm::abs(intoBox.apply(ray.origin + direction * entry));
            inside = std::max(inside, 0.5 - std::max({local.x, local.y, local.z}));
        }
        const double depth = -entry * glm::dot(direction, glm::dvec3(camera.transform.basis[2]));
        const bool showsCap = std::abs(seen.depth[pixel] - depth) < 1e-3;
        onCaps += showsCap;
        wrong += std::abs(inside) > 0.005 && showsCap != (inside > 0);
    }
    CHECK(onCaps > 300);
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(CutStage, "Pixels do not fall between the caps of several planes") {
    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution(-0.1f, 0.1f)(random); };
    addSolid(makeSphere(1), 1);
    // The ball more than fills the picture.
    camera = Camera::lookingAt({0, 0.1, 0.7}, {0, 0, 0});
    settings.width = settings.height = 256;

    std::ptrdiff_t missed = 0;
    for (int picture = 0; picture < 80; ++picture) {
        settings.sectionPlanes = {{{}, {0.5, -0.3, 1}}, {{}, {-0.5, -0.3, 1}}, {{}, {0, 0.5, 1}}};
        for (SectionPlane& plane : settings.sectionPlanes) plane.normal += glm::vec3{any(), any(), any()};
        take();
        missed += std::ranges::count(seen.ids, 0);
    }
    // Now and then two caps round the end of their seam differently. With vertices along the seams, 18 are missed.
    CHECK(missed <= 4);
}

TEST_CASE_METHOD(CutStage, "Caps follow their planes, their instances and their poses") {
    MeshData box = makeBox();
    box.morphTargets = {{.positions = std::vector(box.positions.size(), glm::vec3(0, 0.6, 0))}};
    const DeformationId pose = manager.addDeformation();
    const InstanceId solid = add({mesh(box), unlit({red, 1})}, {}, {.deformation = pose, .identity = {1}});
    take();
    CHECK(capAt(0, -0.3) == 1);

    manager.setDeformation(pose, {.morphWeights = std::array{1.f}});
    manager.setTransform(solid, at(0.7, 0));
    manager.setOptions(solid, {.deformation = pose, .identity = {2}});
    take();
    CHECK(capAt(0.7, 0.8) == 2);
    CHECK(capAt(0.7, -0.3) == 0);
    CHECK(capAt(0, 0.3) == 0);

    const std::vector<SectionPlane> planes = std::exchange(settings.sectionPlanes, {});
    take();
    CHECK(seen.depth[pixelAt(0.7, 0.8)] == Approx(9.5));
    settings.sectionPlanes = planes;
    take();
    CHECK(capAt(0.7, 0.8) == 2);

    manager.removeInstance(solid);
    take();
    CHECK(std::ranges::count(seen.ids, 0) == 64 * 64);
}

TEST_CASE_METHOD(CutStage, "Parts that touch are hatched in different directions") {
    addSolid(makeBox(), 1, at(-0.5, 0));
    addSolid(makeBox(), 2, at(0.5, 0));
    settings.sectionCaps.fill = SectionCaps::Fill::Hatched;
    take();
    // How much the picture changes from each pixel to its neighbour along a diagonal.
    const auto change = [&](int left, int rise) {
        float sum = 0;
        for (int y = 20; y < 44; ++y)
            for (int x = left; x < left + 24; ++x)
                sum += std::abs(seen.color->pixel(x, y).r - seen.color->pixel(x + 1, y + rise).r);
        return sum;
    };
    CHECK(change(4, -1) < change(4, 1) / 10);
    CHECK(change(36, 1) < change(36, -1) / 10);
}

TEST_CASE_METHOD(CutStage, "The cap of a part with a colour map shows that its values are missing") {
    MeshData ball = makeSphere(0.8f);
    setScalars(ball, std::vector<float>(ball.positions.size(), 1));
    const ColorMap map{.colors = {blue, red}, .missing = {green, 1}};
    add({mesh(ball), map.unlitMaterial()}, {}, {.identity = {1}});
    settings.sectionPlanes[0].point.z = 0.7;
    take();

    // The cap has a radius of 0.39.
    CHECK(colorAt(*seen.color, 0.2) == green);
    CHECK(colorAt(*seen.color, 0.6) == red);
}

TEST_CASE_METHOD(CutStage, "A cap is lit, and blocks a lamp's light") {
    // The box has one side, so only its cap faces the lamp.
    add({mesh(makeBox(glm::vec3(0.4f))), matte()});
    add({square(2), matte()}, at(0, 0, -1));
    lights = {{.light = {.type = LightType::Point, .intensity = std::numbers::pi_v<float>}, .position = {0, 0, 1}}};
    settings.shadows.method = GENERATE(ShadowMethod::Maps, ShadowMethod::Traced);
    take();
    CHECK(colorAt(*seen.color) == looks(white, 0.03));
    CHECK(colorAt(*seen.color, 0.3) == black);
    CHECK(colorAt(*seen.color, 0.6).r > 0.15);
}

TEST_CASE_METHOD(CutStage, "Views with and without planes each refine to the end") {
    addSolid(makeBox(), 1);
    settings.outputs = {};
    settings.antiAliasing = AntiAliasing::Accumulated;
    settings.refinement.samples = 8;
    RenderSettings uncut = settings;
    uncut.sectionPlanes.clear();
    RenderView cutView, uncutView;
    for (int frame = 0; frame < 6; ++frame) {
        frames.render(manager, {.view = camera, .renderView = &cutView}, settings);
        frames.render(manager, {.view = camera, .renderView = &uncutView}, uncut);
    }
    CHECK(cutView.progress() == 1);
    CHECK(uncutView.progress() == 1);
}

TEST_CASE_METHOD(CutStage, "Under MSAA the edge of a cut is smooth") {
    // An open surface is cut by the device, which on OpenGL ES needs an extension for this.
    const bool isSheet = GENERATE(false, true) && device->capabilities().api != "OpenGL ES 3.0";
    addSolid(isSheet ? square(1.5f)->data() : makeBox(glm::vec3(1.5f)), 1, at(0, 0, -0.1), white);
    settings.sectionPlanes.push_back({.normal = {0.2, 1, 0}});
    settings.antiAliasing = AntiAliasing::Msaa;
    take();
    // The slanting edge crosses about one pixel in each of 40 columns.
    int partlyCovered = 0;
    for (int y = 20; y < 44; ++y)
        for (int x = 12; x < 52; ++x) partlyCovered += std::abs(seen.color->pixel(x, y).r - 0.5) < 0.45;
    CHECK(partlyCovered >= 24);
    CHECK(partlyCovered <= 48);
}

TEST_CASE_METHOD(CutStage, "Bad settings for caps are refused") {
    settings.sectionCaps.hatchSpacing = 0;
    checkError([&] { take(); }, ErrorCode::InvalidArgument, {"hatchSpacing"});
    settings.sectionCaps = {.outlineWidth = NAN};
    checkError([&] { take(); }, ErrorCode::InvalidArgument, {"outlineWidth"});
    settings.sectionCaps = {};
    settings.sectionPlanes[0].point.x = NAN;
    checkError([&] { take(); }, ErrorCode::InvalidArgument, {"finite point"});
}

TEST_CASE("Hatched caps look as their reference picture does", "[pictures]") {
    checkReferencePicture(
        {"hatched_caps", [](StillLife& life) { life.settings.sectionCaps.fill = SectionCaps::Fill::Hatched; },
         [](StillLife& life) {
             life.scene.add({mesh(makeSphere(0.25f)), matte(yellow)}, {.transform = at(-0.35, 0.6, 0.15)});
             life.settings.sectionPlanes = {{.point = {0, 0, 0.2}}};
             life.settings.sectionCaps.hatchSpacing = 6;
         }});
}

} // namespace sheaf::test
