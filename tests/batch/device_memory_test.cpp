#include "support/rigs.hpp"

#include <random>

namespace sheaf::test {
namespace {

struct Storeroom : Studio {
    Statistics afterFrames() {
        for (int frame = 0; frame < 2; ++frame) draw();
        return engine.renderer().statistics();
    }
    /// Removes all but the last, which lies at the far end of whatever they share.
    void removeAllButLast(std::span<const NodeId> nodes) {
        for (const NodeId node : nodes.first(nodes.size() - 1)) scene.remove(node);
    }
};

std::shared_ptr<Material> withOwnEffect(int number) {
    const std::string code = "void surface(inout Surface s) { s.baseColor.r = " + std::to_string(number) + ".0; }";
    return std::make_shared<Material>(
        std::make_shared<Effect>(EffectDescription{.name = "own", .surface = shader("own.glsl", code)}));
}

std::shared_ptr<Material> showing(const std::shared_ptr<Image>& picture) {
    auto material = unlit({white, 1});
    material->setTexture("baseColorMap", {picture});
    return material;
}

std::shared_ptr<Image> filled(int side, const glm::u8vec4& color) {
    const std::vector pixels(std::size_t(side) * side, color);
    return std::make_shared<Image>(ImageFormat{side, side}, std::as_bytes(std::span(pixels)));
}

TEST_CASE_METHOD(Storeroom, "A program goes with its effect, and that of a full-screen pass with its shader") {
    settings.shading = Shading::Unlit;
    const auto showOnce = [&](int number) {
        const NodeId node = scene.add({square(), withOwnEffect(number)});
        settings.passes = {
            {shader("pass.glsl", "vec4 process(vec2 uv) { return vec4(" + std::to_string(number) + "); }")}};
        draw();
        scene.remove(node);
    };
    showOnce(0);
    const std::uint64_t before = afterFrames().liveObjects;
    for (int number = 1; number < 6; ++number) showOnce(number);
    CHECK(afterFrames().liveObjects == before);
}

TEST_CASE_METHOD(Storeroom, "Of the programs that nothing uses, the latest 32 stay while their effects do") {
    settings.shading = Shading::Unlit;
    scene.add({square()});
    const std::uint64_t before = afterFrames().liveObjects;
    std::vector<std::shared_ptr<Material>> materials;
    for (int number = 0; number < 36; ++number) {
        const NodeId node = scene.add({square(), materials.emplace_back(withOwnEffect(number))});
        draw();
        scene.remove(node);
    }
    CHECK(afterFrames().liveObjects == before + 32);
    materials.clear();
    CHECK(afterFrames().liveObjects == before);
}

TEST_CASE_METHOD(Storeroom, "The memory of 63 of 64 textures comes back, and the last still shows") {
    constexpr std::uint64_t bytesOfOne = 128 * 128 * 4 * 4 / 3;
    const bool isDrawnInto = GENERATE(false, true);
    const auto shape = square(2);
    std::vector<NodeId> nodes;
    std::shared_ptr<Image> last;
    for (int i = 0; i < 64; ++i) {
        last = filled(128, {i < 63 ? 255 : 0, 0, 255, 255});
        nodes.push_back(scene.add({shape, showing(last)}));
    }
    draw();
    if (isDrawnInto) engine.renderToTexture(Scene(), camera, last, {.background = Background::solid(green)});
    for (int frame = 0; frame < 10; ++frame) draw();
    const std::uint64_t full = afterFrames().liveBytes;

    removeAllButLast(nodes);
    CHECK(colorAt(draw()) == (isDrawnInto ? green : blue));
    CHECK(afterFrames().liveBytes < full - 62 * bytesOfOne);
    CHECK(afterFrames().uploadedBytes < bytesOfOne);
}

TEST_CASE_METHOD(Storeroom, "The memory of 63 of 64 meshes comes back, and the last looks the same in every scene") {
    settings.detailError = 1;
    const std::uint64_t empty = afterFrames().liveBytes;
    std::vector<NodeId> nodes;
    MeshPart last{.material = unlit({green, 1})};
    for (int i = 0; i < 64; ++i) {
        last.mesh = mesh(makeSphere(0.2f + 0.01f * static_cast<float>(i), 32));
        nodes.push_back(scene.add(last));
    }
    Scene other;
    other.add(last);
    engine.settle(scene);
    const Image alone = engine.renderImage(other, camera, settings);
    const std::uint64_t full = afterFrames().liveBytes;

    removeAllButLast(nodes);
    CHECK(countDifferent(draw(), alone) == 0);
    engine.settle(scene);
    CHECK(countDifferent(draw(), alone) == 0);
    CHECK(countDifferent(engine.renderImage(other, camera, settings), alone) == 0);
    CHECK(afterFrames().liveBytes - empty < (full - empty) / 16);
}

TEST_CASE_METHOD(Storeroom, "Whatever comes and goes, each frame is that of an engine which starts afresh") {
    std::mt19937 random(5);
    std::vector<NodeId> nodes;
    const auto addOne = [&] {
        const Transform place =
            at(double(random() % 9) / 5 - 0.8, double(random() % 9) / 5 - 0.8, double(random() % 999) / 200);
        const auto material = showing(filled(4 << random() % 2, {random(), random(), random(), 255}));
        if (random() % 3 > 0)
            return scene.add({mesh(makeSphere(0.1f, int(16 + random() % 32))), material}, {.transform = place});
        const NodeId arm = scene.add(bendingArm(material), {.transform = place});
        scene.play(arm, 0, {.time = 0.5});
        return arm;
    };
    for (int round = 0; round < 6; ++round) {
        while (nodes.size() < 60) nodes.push_back(addOne());
        draw();
        if (round % 2 == 0) engine.settle(scene);
        std::ranges::shuffle(nodes, random);
        for (const std::size_t kept = 1 + random() % 8; nodes.size() > kept; nodes.pop_back())
            scene.remove(nodes.back());
        CAPTURE(round);
        CHECK(countDifferent(draw(), makeEngine().renderImage(scene, camera, settings)) == 0);
    }
}

} // namespace
} // namespace sheaf::test
