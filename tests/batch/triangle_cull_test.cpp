#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

/// Dented, so that it hides parts of itself and some triangles face the centre.
MeshData lump(int segments, const glm::vec3& center = glm::vec3(0)) {
    MeshData data = makeSphere(1, segments);
    for (glm::vec3& point : data.positions)
        point = center + point * (1 + 0.4f * std::sin(5 * point.x + 3 * point.y) * std::cos(4 * point.z));
    return data;
}

struct RandomViews : Stage {
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
    glm::vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    /// Every third is mirrored.
    Pose anyPose(float reach, float size) {
        const float side = random() % 3 == 0 ? -1 : 1;
        return {within(reach), glm::quat(within(3)), size * glm::vec3{between(0.5f, 2) * side, between(0.3f, 2), 1}};
    }
    /// Every second has automatic clip planes.
    Camera anyCamera(int number, float reach) {
        const Projection projection = number % 4 == 3 ? Projection::Orthographic : Projection::Perspective;
        const glm::vec2 planes = number % 2 == 0 ? glm::vec2(0) : glm::vec2(between(0.01f, 1), 20 * reach);
        const glm::vec3 eye = within(reach), target = within(reach / 4);
        return Camera::lookingAt(eye, target, {projection, between(20, 110), reach, planes[0], planes[1]});
    }
    [[nodiscard]] bool sifts() const {
        return takesSoftwarePaths(*device) && device->capabilities().multiDraw &&
               device->capabilities().subpixelBits >= 8;
    }

    std::mt19937 random;
};

TEST_CASE_METHOD(RandomViews, "Leaving out triangles that change no sample never changes a picture") {
    settings.shadows.enabled = GENERATE(false, true);
    random.seed(settings.shadows.enabled ? 1 : 2);
    const auto solid = matte(), sheet = matte(), cutOut = unlit({1, 1, 1, 0.2});
    const auto gradient = image(2, {{255, 40, 40, 255}, {40, 255, 40, 255}, {40, 40, 255, 255}, glm::u8vec4(255)});
    for (const auto& material : {solid, sheet}) material->setTexture("baseColorMap", {gradient});
    sheet->setDoubleSided(true);
    cutOut->setAlphaMode(AlphaMode::Mask);
    const auto shape = mesh(lump(24));
    const auto half = static_cast<std::uint32_t>(shape->data().indices.size() / 6 * 3);
    const std::array parts{manager.addPart({shape, solid}), manager.addPart({mesh(makeBox())}),
                           manager.addPart({shape, sheet, half, half}), manager.addPart({shape, cutOut})};
    for (int i = 0; i < 160; ++i) {
        const Pose pose = anyPose(8, i % 5 == 0 ? 1.5f : between(0.02f, 0.6f));
        manager.addInstance(parts[i % parts.size()], pose, {.tint = {glm::abs(within(1)), 1}});
        // In the very same place, where the order decides.
        if (i % 9 == 0) manager.addInstance(parts[i % parts.size()], pose, {.tint = {red, 1}});
    }
    // Floats place its corners no better than to a pixel or so.
    const InstanceId farOut = add({mesh(lump(64, {3e4f, 0, 0}))}, at(-3e4, 0));
    lights = {whiteSun({-0.6f, -0.8f, 0}), whiteSun({0.6f, 0, 0.8f})};
    lights[0].light.castShadow = true;
    lights[1].light.castShadow = false;
    settings.shadows.resolution = 256;
    manager.settle();

    std::uint64_t with = 0, without = 0;
    for (int frame = 0; frame < 16; ++frame) {
        camera = anyCamera(frame, frame % 3 == 0 ? 3 : 12);
        settings.width = 150 + frame;
        settings.height = 120 - frame;
        const bool isMultisampled = frame % 8 >= 4;
        settings.antiAliasing = isMultisampled ? AntiAliasing::Msaa : AntiAliasing::None;
        // llvmpipe picks the centroid for normals after the depth test, so lit edges depend on the order of drawing.
        settings.shading = isMultisampled ? Shading::Unlit : Shading::Lit;
        settings.occlusionCulling = true;
        // A new one, since the sieve rests after a frame in which it has found little.
        frames = FrameRenderer(*device);
        const Image culled = draw();
        with += device->statistics().triangles;
        settings.occlusionCulling = false;
        // Or the shadows would be reused.
        manager.setTransform(farOut, at(-3e4, 0));
        CAPTURE(frame);
        REQUIRE(countDifferent(culled, draw()) == 0);
        without += device->statistics().triangles;
    }
    if (sifts()) CHECK(with < without / 2);
}

TEST_CASE_METHOD(RandomViews, "A mesh that changes between a cull and its draw is drawn as it was") {
    const auto shape = mesh(makeSphere(1, 96));
    const std::uint64_t triangles = shape->data().indices.size() / 3;
    add({shape});
    DrawList list;
    manager.cull({}, list);
    shape->setData(makeBox());

    const auto depth = device->createTexture({16, 16, TextureFormat::Depth32Float});
    const auto target = device->createTarget({.depth = {depth}});
    device->beginPass({.target = target, .clearDepth = 0});
    manager.draw(list, {.kind = DrawPass::Kind::Shape, .size = {16, 16}, .cullsHidden = true});
    CHECK(device->statistics().triangles == triangles);
}

TEST_CASE_METHOD(RandomViews, "Clusters never change a picture") {
    random.seed(GENERATE(1, 2));
    const auto material = matte();
    material->setDoubleSided(GENERATE(false, true));
    const MeshPart part{mesh(lump(160)), material};
    settings = plainSettings(96);
    settings.shading = Shading::Normals;

    const PartId clustered = manager.addPart(part);
    manager.settle();
    const MeshPart wall{mesh(makeBox({1, 2, 0.1f}))};
    add(wall, at(0.6, 0, 1.5));
    for (int frame = 0; frame < 8; ++frame) {
        const Pose pose = anyPose(0.5f, 1);
        camera = anyCamera(frame, 3);
        manager.submit(clustered, pose);
        const Image cut = draw();

        // A part's first frame is always drawn as it is.
        const PartId fresh = manager.addPart(part);
        manager.submit(fresh, pose);
        settings.occlusionCulling = false;
        CAPTURE(frame);
        REQUIRE(countDifferent(cut, draw()) == 0);
        CHECK(device->statistics().triangles % part.triangleCount() % 12 == 0);
        settings.occlusionCulling = true;
        manager.removePart(fresh);
    }
}

TEST_CASE_METHOD(Stage, "Triangles that blend as they are sorted keep their order") {
    settings.blendsByPixel = false;
    // Layers from back to front, of which the last is blue and the rest red.
    MeshData layers;
    constexpr std::uint32_t count = 9000;
    for (std::uint32_t i = 0; i < count; ++i) {
        for (const glm::vec2& corner : {glm::vec2(-0.1f, -0.1f), {0.1f, -0.1f}, {0, 0.1f}}) {
            layers.indices.push_back(static_cast<std::uint32_t>(layers.positions.size()));
            layers.positions.emplace_back(corner, std::sin(static_cast<float>(i)));
            layers.colors.emplace_back(i + 1 == count ? blue : red, 1);
        }
    }
    const auto material = unlit({white, 1});
    material->setAlphaMode(AlphaMode::Blend);
    add({mesh(layers), material});
    manager.settle();
    CHECK(colorAt(draw()) == looks(blue));
}

TEST_CASE_METHOD(Stage, "Normals of any length shade alike") {
    lights = {whiteSun()};
    const float length = GENERATE(1e-6f, 1.f, 500.f);
    MeshData tilted = square(2)->data();
    for (glm::vec3& normal : tilted.normals) normal = glm::vec3(0.8f, 0, 0.6f) * length;
    add({mesh(tilted), matte()});
    CHECK(colorAt(draw()) == looks(white * 0.6f));
}

} // namespace
} // namespace sheaf::test
