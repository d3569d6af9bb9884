#include "support/rigs.hpp"

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

constexpr float root2 = std::numbers::sqrt2_v<float>;

/// A model of one node, "mover", with an animation for each curve, which drives step `step` of its pose.
struct Mover {
    Mover(std::uint32_t step, const std::vector<Curve>& curves) {
        ModelData data{.nodes = {{.name = "mover", .stack = 0}}, .stacks = {poseStack()}};
        for (const Curve& curve : curves)
            data.animations.push_back({"clip" + std::to_string(data.animations.size()),
                                       curve.times.front(),
                                       curve.times.back(),
                                       {{0, ChannelTarget::Step, step, curve}}});
        root = scene.add(std::make_shared<Model>(std::move(data)));
        node = scene.find("mover");
    }

    [[nodiscard]] double x() const { return scene.transform(node).translation.x; }
    /// About +Z, in degrees.
    [[nodiscard]] double angle() const {
        const glm::dvec3 along = scene.transform(node).basis[0];
        return glm::degrees(std::atan2(along.y, along.x));
    }
    Mover& at(double time) {
        if (!playback) playback = scene.play(root);
        scene.seek(playback, time);
        return *this;
    }

    Scene scene;
    NodeId root, node;
    PlaybackId playback;
};

Curve alongX(float from, float to, float seconds = 1) {
    return {.times = {0, seconds}, .values = {from, 0, 0, to, 0, 0}};
}

Curve aboutZ(float fromDegrees, float toDegrees) {
    const float from = glm::radians(fromDegrees) / 2, to = glm::radians(toDegrees) / 2;
    return {.times = {0, 1}, .values = {0, 0, std::sin(from), std::cos(from), 0, 0, std::sin(to), std::cos(to)}};
}

TEST_CASE("Keys are interpolated as glTF and OpenGEX specify") {
    Curve curve{.times = {1, 3}, .values = {10, 0, 0, 20, 0, 0}};
    CHECK(Mover(0, {curve}).at(1.5).x() == Approx(12.5));

    curve.interpolation = Interpolation::Step;
    CHECK(Mover(0, {curve}).at(2.99).x() == 10);
    CHECK(Mover(0, {curve}).at(3).x() == 20);

    // Hermite's weights at a quarter are 27/32, 9/64, 5/32 and -3/64, and slopes count for the two seconds.
    curve.interpolation = Interpolation::CubicSpline;
    curve.leaving = {4, 0, 0, 99, 0, 0};
    curve.arriving = {99, 0, 0, 16, 0, 0};
    CHECK(Mover(0, {curve}).at(1.5).x() == Approx(10 * 27.0 / 32 + 8 * 9.0 / 64 + 20 * 5.0 / 32 - 32 * 3.0 / 64));

    curve.interpolation = Interpolation::Bezier;
    CHECK(Mover(0, {curve}).at(2).x() == Approx((10 + 3 * 4 + 3 * 16 + 20) / 8.0));
    // With both control times at the start, the time is 1 + 2 s^3.
    curve.leavingTimes = {1, 3};
    curve.arrivingTimes = {1, 1};
    CHECK(Mover(0, {curve}).at(1.25).x() == Approx((10 + 3 * 4 + 3 * 16 + 20) / 8.0));
}

TEST_CASE("Rotations turn at a steady rate, the short way round") {
    std::mt19937 random(2);
    for (int i = 0; i < 200; ++i) {
        const float span = std::uniform_real_distribution(0.f, i % 2 == 0 ? 40.f : 170.f)(random);
        const double share = std::uniform_real_distribution(0.0, 1.0)(random);
        CHECK(Mover(1, {aboutZ(0, span)}).at(share).angle() == Approx(span * share).margin(2e-4));
    }
    CHECK(Mover(1, {aboutZ(0, 270)}).at(0.5).angle() == Approx(-45));
}

TEST_CASE("A playback loops, holds, pauses and changes speed") {
    Mover mover(0, {alongX(0, 8, 2)});
    const PlaybackId id = mover.scene.play(mover.root, "clip0", {.speed = 2});
    mover.scene.advance(0.25);
    CHECK(mover.x() == 2);
    mover.scene.advance(1);
    CHECK(mover.x() == 2);
    mover.scene.setPlayback(id, {.time = -0.5});
    CHECK(mover.x() == 6);
    mover.scene.setPlayback(id, {.time = 1, .paused = true});
    mover.scene.advance(0.5);
    CHECK(mover.x() == 4);
    mover.scene.setPlayback(id, {.time = 7, .loop = false});
    CHECK(mover.x() == 8);

    mover.scene.stop(id);
    CHECK(mover.x() == 0);
    checkError([&] { mover.scene.seek(id, 0); }, ErrorCode::StaleHandle, {"playback"});
    checkError([&] { mover.scene.play(mover.root, "run"); }, ErrorCode::NotFound, {"run", "clip0"});
    checkError([&] { mover.scene.play(mover.node); }, ErrorCode::NotFound, {"mover"});
}

TEST_CASE("A pose depends on the time alone") {
    Mover stepped(1, {aboutZ(10, 100)});
    const PlaybackId id = stepped.scene.play(stepped.root);
    for (int i = 0; i < 1000; ++i) stepped.scene.advance(0.0137);
    Mover sought(1, {aboutZ(10, 100)});
    CHECK(sought.at(stepped.scene.playback(id).time).scene.transform(sought.node) ==
          stepped.scene.transform(stepped.node));
}

TEST_CASE("Weights blend animations with each other and with the rest pose") {
    Mover mover(0, {alongX(8, 8), alongX(24, 24)});
    mover.scene.play(mover.root, 0, {.weight = 0.25f});
    CHECK(mover.x() == Approx(2));
    const PlaybackId second = mover.scene.play(mover.root, 1, {.weight = 0.5f});
    CHECK(mover.x() == Approx(14));
    mover.scene.setPlayback(second, {.weight = 1.75f});
    CHECK(mover.x() == Approx(22));

    Mover turner(1, {aboutZ(20, 20), aboutZ(120, 120)});
    turner.scene.play(turner.root, 0, {.weight = 0.75f});
    turner.scene.play(turner.root, 1, {.weight = 0.25f});
    CHECK(turner.angle() == Approx(45));
}

TEST_CASE("A cross-fade hands over evenly, and stops what it replaces") {
    Mover mover(0, {alongX(8, 8), alongX(24, 24)});
    const PlaybackId first = mover.scene.play(mover.root);
    const PlaybackId second = mover.scene.crossFade(mover.root, 1, 2);
    CHECK(mover.x() == 8);
    mover.scene.advance(0.5);
    CHECK(mover.x() == Approx(12));
    mover.scene.advance(1);
    CHECK(mover.x() == Approx(20));
    mover.scene.advance(1);
    CHECK(mover.x() == 24);
    CHECK_FALSE(mover.scene.contains(first));

    mover.scene.remove(mover.root);
    mover.scene.advance(1);
    CHECK_FALSE(mover.scene.contains(second));
}

TEST_CASE("Cross-fades that overlap end on time, and never let the rest pose through") {
    Mover mover(0, {alongX(8, 8), alongX(24, 24)});
    mover.scene.play(mover.root);
    for (int step = 0; step < 60 * 20; ++step) {
        if (step % 5 == 0) mover.scene.crossFade(mover.root, (step / 5 + 1) % 2, 0.3);
        mover.scene.advance(0.05);
        float total = 0;
        for (const PlaybackId id : mover.scene.playbacks(mover.root)) total += mover.scene.playback(id).weight;
        REQUIRE(total == Approx(1));
        REQUIRE(mover.scene.playbacks(mover.root).size() <= 3);
    }
}

TEST_CASE("A cross-fade dims the whole blend that is under way, and replaces one that has not begun") {
    Mover mover(0, {alongX(8, 8), alongX(24, 24), alongX(100, 100)});
    mover.scene.play(mover.root);
    mover.scene.crossFade(mover.root, 1, 4);
    mover.scene.advance(1);
    for (int call = 0; call < 50; ++call) mover.scene.crossFade(mover.root, 2, 2);
    CHECK(mover.scene.playbacks(mover.root).size() == 3);
    CHECK(mover.x() == Approx(12));
    mover.scene.advance(1);
    CHECK(mover.x() == Approx((16 + 100) / 2));
    mover.scene.advance(1);
    CHECK(mover.x() == 100);
    CHECK(mover.scene.playbacks(mover.root).size() == 1);
}

TEST_CASE("A playback of another scene is an error") {
    Mover one(0, {alongX(0, 1)}), other(0, {alongX(0, 1)});
    one.at(0);
    other.at(0);
    checkError([&] { one.scene.seek(other.playback, 1); }, ErrorCode::StaleHandle, {"another scene"});
}

TEST_CASE("Bounds, rays and attached nodes follow a bone, which can be taken over by hand") {
    Scene scene;
    const NodeId root = scene.add(bendingArm(nullptr)), elbow = scene.find("elbow");
    const NodeId ring = scene.addEmpty({.parent = elbow, .transform = at(0.5, 0)});
    const PlaybackId bend = scene.play(root, "bend", {.time = 1});
    CHECK(scene.worldTransform(ring).translation == Near(glm::dvec3(0, 0.5, 0)));
    CHECK(scene.bounds().max == Near(glm::dvec3(0.1, 0.8, 0)));
    const auto hit = scene.raycast({{0, 0.7, 3}});
    REQUIRE(hit);
    CHECK(hit->node == scene.find("arm"));
    CHECK(scene.modelRoot(hit->node) == root);
    CHECK_FALSE(scene.raycast({{0.7, 0, 3}}));

    scene.seek(bend, 0.5);
    CHECK(scene.worldTransform(ring).translation == Near(glm::dvec3(root2 / 4, root2 / 4, 0)));
    scene.setDrivenByHand(elbow, true);
    scene.setRotation(elbow, {1, 0, 0, 0});
    scene.advance(0.25);
    CHECK(scene.bounds().max == Near(glm::dvec3(0.8, 0.1, 0)));
}

TEST_CASE("An OpenGEX track with Bezier and TCB keys plays") {
    ResourceManager resources;
    addBuiltinLoaders(resources);
    const std::string text = R"(Metric (key = "up") {string {"y"}}
        Node {Name {string {"n"}} Translation %x (kind = "x") {float {0}} Translation %y (kind = "y") {float {0}}
            Animation {
                Track (target = %x) {Time {Key {float {0, 2}}} Value (curve = "bezier") {
                    Key {float {0, 8}} Key (kind = "-control") {float {0, 8}} Key (kind = "+control") {float {8, 8}}}}
                Track (target = %y) {Time {Key {float {0, 2, 4}}} Value (curve = "tcb") {Key {float {0, 8, 0}}
                    Key (kind = "tension") {float {1, 1, 1}} Key (kind = "continuity") {float {0, 0, 0}}
                    Key (kind = "bias") {float {0, 0, 0}}}}}})";
    Scene scene;
    scene.play(scene.add(resources.loadFromMemory<Model>(std::as_bytes(std::span(text)), "a.ogex")), 0, {.time = 0.5});
    // Full tension leaves no slope at a key.
    CHECK(scene.worldTransform(scene.find("n")).translation == Near(glm::dvec3(8 * 37.0 / 64, 8 * 5.0 / 32, 0)));
}

} // namespace
} // namespace sheaf::test
