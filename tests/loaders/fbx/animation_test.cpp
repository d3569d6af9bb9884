#include "loaders/fbx/fbx_fixture.hpp"

#include <numbers>

namespace sheaf::test {
namespace {

struct FbxAnimationFixture : FbxFixture {
    static constexpr std::uint32_t stepped = 0x2, steppedNext = 0x102, linear = 0x4, cubic = 0x408, spline = 0x2108,
                                   automatic = 0x6108, weighted = cubic | 0x3000000;
    struct Key {
        int second;
        int value;
        std::uint32_t flags = linear;
        float leaving = 0, arriving = 0;
        std::uint32_t weights = 0x0D050D05;
    };

    static std::string ticks(int seconds) { return std::to_string(std::int64_t{46'186'158'000} * seconds); }

    std::int64_t addTake(const std::string& name, int begin, int end) {
        lastTake =
            add("AnimationStack", name, "", properties({{"LocalStart", ticks(begin)}, {"LocalStop", ticks(end)}}));
        return addLayer({});
    }
    std::int64_t addLayer(const FbxProperties& values) {
        lastLayer = connect(add("AnimationLayer", "", "", properties(values)), lastTake);
        return lastLayer;
    }
    void addCurve(std::int64_t target, const std::string& property, const std::string& component,
                  const std::vector<Key>& keys, const std::string& more = "") {
        const auto list = [&](const auto& spell) {
            std::string numbers;
            for (const Key& key : keys) numbers.append(numbers.empty() ? "" : ",").append(spell(key));
            return numbers;
        };
        const auto bits = [](auto number) { return std::to_string(std::bit_cast<std::int32_t>(number)) + ','; };
        const std::string body =
            array("KeyTime", list([](const Key& key) { return ticks(key.second); })) +
            array("KeyValueFloat", list([](const Key& key) { return std::to_string(key.value); })) +
            array("KeyAttrFlags", list([](const Key& key) { return std::to_string(key.flags); })) +
            array("KeyAttrDataFloat", list([&](const Key& key) {
                      return bits(key.leaving) + bits(key.arriving) + bits(key.weights) + '0';
                  })) +
            array("KeyAttrRefCount", list([](const Key& /*key*/) { return "1"; }));
        const auto node = connect(connect(add("AnimationCurveNode", "", "", ""), lastLayer), target, property);
        connect(add("AnimationCurve", "", "", body + more), node, "d|" + component);
    }

    Transform poseAt(double seconds, std::string_view node = "a") {
        const PlaybackId playback = scene.play(root, 0);
        scene.seek(playback, seconds);
        const Transform pose = world(node);
        scene.stop(playback);
        return pose;
    }

    std::int64_t lastTake = 0, lastLayer = 0;
};

TEST_CASE_METHOD(FbxAnimationFixture, "FBX keys are stepped, linear or cubic, each in its own way") {
    addTake("walk", 10, 17);
    addCurve(addNode("a", {{"Lcl Translation", "0,7,0"}}), "Lcl Translation", "X",
             {{10, 0, stepped},
              {11, 4, steppedNext},
              {12, 8},
              {13, 0, cubic, 8, 0},
              {14, 4, weighted, 0, 0, 9999},
              {15, 8}});
    loadFbx();
    CHECK(model->data().animations.at(0).name == "walk");
    CHECK(model->data().animations.at(0).end == 7);
    // The weighted span has the control times 0, 1, 1, 1, and is halfway at 0.875.
    const auto [time, x] = GENERATE(table<double, double>(
        {{0, 0}, {0.999, 0}, {1, 4}, {1.001, 8}, {2.25, 6}, {3.25, 1.75}, {3.5, 3}, {4.875, 6}, {6, 8}}));
    CAPTURE(time);
    CHECK(poseAt(time).translation == Near(glm::dvec3(x, 7, 0), 0.02));
}

TEST_CASE_METHOD(FbxAnimationFixture, "Automatic FBX tangents overshoot only as a spline") {
    const auto [flags, x] = GENERATE(table<std::uint32_t, double>({{spline, 8.5}, {automatic, 8}}));
    addTake("", 0, 3);
    addCurve(addNode("a"), "Lcl Translation", "X", {{0, 0, flags}, {1, 8, flags}, {2, 8, flags}});
    loadFbx();
    CHECK(poseAt(1.5).translation.x == Approx(x).margin(0.01));
}

TEST_CASE_METHOD(FbxAnimationFixture, "FBX curves go on past their keys as they say") {
    const auto [kind, before, after] = GENERATE(table<std::string, double, double>({{"C", 0, 4},
                                                                                    {"K", -5, 9},
                                                                                    {"R\nRepetition: -1", 3, 1},
                                                                                    {"M\nRepetition: -1", 3, 1},
                                                                                    {"A\nRepetition: -1", -5, 9},
                                                                                    {"A\nRepetition: 1", -4, 8},
                                                                                    {"M\nRepetition: 1", 4, 0}}));
    CAPTURE(kind);
    addTake("", 0, 5);
    addCurve(addNode("a"), "Lcl Translation", "X", {{2, 0}, {3, 4}},
             "Pre-Extrapolation:  {\nType: " + kind + "\n}\nPost-Extrapolation:  {\nType: " + kind + "\n}\n");
    loadFbx();
    CHECK(poseAt(0.75).translation.x == Approx(before).margin(0.001));
    CHECK(poseAt(4.25).translation.x == Approx(after).margin(0.001));
}

TEST_CASE_METHOD(FbxAnimationFixture, "A wheel keyed once turns many times about its pivot, inside its pre-rotation") {
    addTake("", 0, 4);
    const auto wheel = addNode("a", {{"RotationPivot", "1,0,0"}, {"PreRotation", "0,0,90"}});
    addCurve(wheel, "Lcl Rotation", "Z", {{0, 0}, {4, 1440}});
    loadFbx();
    const double time = GENERATE(take(20, random(0.0, 4.0))), angle = (time + 0.25) * 2 * std::numbers::pi;
    const glm::dvec3 spoke(std::cos(angle), std::sin(angle), 0);
    CHECK(poseAt(time).basis[0] == Near(glm::vec3(spoke), 0.002));
    CHECK(poseAt(time).translation == Near(glm::dvec3(1, 0, 0) - spoke, 0.003));
    CHECK(model->data().stacks.at(0).steps.size() == 3);
}

TEST_CASE_METHOD(FbxAnimationFixture, "A joint that refuses its parent's scale does so while that is animated") {
    addTake("", 0, 2);
    const auto parent = addNode("parent");
    addNode("a", {{"InheritType", "2"}, {"Lcl Translation", "1,0,0"}, {"Lcl Rotation", "0,0,45"}}, parent);
    addCurve(parent, "Lcl Scaling", "X", {{0, 1}, {2, 5}});
    loadFbx();
    CHECK(poseAt(0.7).translation.x == Approx(2.4));
    CHECK(poseAt(0.7).basis[0] == Near(glm::normalize(glm::vec3(1, 1, 0)), 0.005));
}

TEST_CASE_METHOD(FbxAnimationFixture, "FBX layers add to what is under them, or override it, by their weight") {
    const auto [values, x, scale] = GENERATE(table<FbxProperties, double, float>({
        {{}, 12, 36.0f},
        {{{"Weight", "50"}}, 8, 12.0f},
        {{{"Weight", "50"}, {"ScaleAccumulationMode", "1"}}, 8, 8.5f},
        {{{"BlendMode", "2"}, {"Weight", "50"}}, 6, 6.0f},
        {{{"BlendMode", "1"}}, 8, 9.0f},
        {{{"Mute", "1"}}, 4, 4.0f},
    }));
    addTake("", 0, 1);
    const auto node = addNode("a");
    addCurve(node, "Lcl Translation", "X", {{0, 4}});
    addCurve(node, "Lcl Scaling", "Y", {{0, 4}});
    addLayer(values);
    addCurve(node, "Lcl Translation", "X", {{0, 8}});
    addCurve(node, "Lcl Scaling", "Y", {{0, 9}});
    loadFbx();
    CHECK(poseAt(0.5).translation.x == Approx(x));
    CHECK(poseAt(0.5).basis[1].y == Approx(scale));
}

TEST_CASE_METHOD(FbxAnimationFixture, "The rotations of FBX layers compose whole, or angle by angle") {
    const bool byAngle = GENERATE(false, true);
    addTake("", 0, 2);
    const auto node = addNode("a", {{"RotationOrder", byAngle ? "0" : std::to_string(GENERATE(range(0, 6)))}});
    addCurve(node, "Lcl Rotation", "X", {{0, 90}});
    const auto top = addLayer({{"RotationAccumulationMode", byAngle ? "1" : "0"}});
    addCurve(node, "Lcl Rotation", "Y", {{0, 180}});
    addCurve(top, "Weight", "Weight", {{0, 0}, {2, 100}});
    loadFbx();
    CHECK(poseAt(1).basis[0] == Near(byAngle ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0), 0.002));
}

TEST_CASE_METHOD(FbxAnimationFixture, "A take shows and hides a node, with all that is under it") {
    addTake("blink", 0, 3);
    const auto group = addNode("group", {{"Visibility", "0"}});
    addMesh(addNode("a", {{"GeometricScaling", "2,2,2"}}, group));
    addCurve(group, "Visibility", "Visibility", {{0, 0, stepped}, {1, 1, stepped}, {2, 0, stepped}});
    loadFbx();
    const auto [time, triangles] = GENERATE(table<double, std::size_t>({{0.99, 0}, {1, 2}, {1.99, 2}, {2, 0}}));
    scene.seek(scene.play(root, 0), time);
    CHECK(scene.triangleCount() == triangles);
}

TEST_CASE_METHOD(FbxAnimationFixture, "Takes drive blend shapes, and those with no keys are left out") {
    const auto blendShape = connect(add("Deformer", "", "BlendShape", ""), addMesh(addNode("a")));
    const auto channel = connect(add("Deformer", "", "BlendShapeChannel", ""), blendShape);
    connect(add("Geometry", "", "Shape", array("Indexes", "2") + array("Vertices", "0,0,8")), channel);
    addTake("Take 001", 0, 1);
    addTake("talk", 0, 0);
    addCurve(channel, "DeformPercent", "DeformPercent", {{0, 0}, {4, 100}});
    loadFbx();
    REQUIRE(model->data().animations.size() == 1);
    scene.seek(scene.play(root, "talk"), 1);
    CHECK(drawn().max.z == Approx(2));
}

} // namespace
} // namespace sheaf::test
