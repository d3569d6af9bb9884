#include "support/test.hpp"

#include <sheaf/scene/scene.hpp>

namespace sheaf::test {
namespace {

Curve held(std::vector<float> values) {
    return {.times = {0}, .values = std::move(values)};
}

/// A lamp of 4 lux with two morph weights, and an animation for each list of channels.
std::shared_ptr<Model> lampWith(const std::vector<std::vector<AnimationChannel>>& animations) {
    ModelData data{.nodes = {{.name = "lamp", .light = 0, .morphWeights = {0, 1}}}, .lights = {{.intensity = 4}}};
    for (const auto& channels : animations) data.animations.push_back({.end = 1, .channels = channels});
    return std::make_shared<Model>(std::move(data));
}

TEST_CASE("each copy of a model drives its own light, which blends and goes back to rest") {
    const auto model = lampWith({{{0, ChannelTarget::LightIntensity, 0, {.times = {0, 1}, .values = {0, 20}}}},
                                 {{0, ChannelTarget::LightIntensity, 0, held({100})}}});
    Scene scene;
    const NodeId first = scene.add(model), second = scene.add(model);
    const auto intensities = [&] {
        return glm::vec2(scene.lights().at(0).light.intensity, scene.lights().at(1).light.intensity);
    };
    const PlaybackId rising = scene.play(first);
    scene.advance(0.5);
    CHECK(intensities() == Near(glm::vec2(10, 4)));
    scene.play(first, 1);
    scene.play(second, 1, {.weight = 0.25});
    CHECK(intensities() == Near(glm::vec2(55, 28)));
    scene.stop(rising);
    scene.stop(scene.playbacks(second).at(0));
    CHECK(intensities() == Near(glm::vec2(100, 4)));

    // What no channel drives stays as it was set, and so does all of a node that is driven by hand.
    const NodeId lamp = scene.find("lamp", first);
    scene.setObject(scene.objectOf(lamp), Light{.intensity = 1, .range = 9});
    scene.advance(0.1);
    CHECK(scene.lights().at(0).light == Light{.intensity = 100, .range = 9});
    scene.setDrivenByHand(lamp, true);
    scene.setObject(scene.objectOf(lamp), Light{.intensity = 1});
    scene.advance(0.1);
    CHECK(intensities().x == 1);

    scene.remove(lamp);
    scene.advance(0.1);
    CHECK(scene.lights().size() == 1);
}

TEST_CASE("a curve that overshoots never makes a light negative") {
    const Curve dip{Interpolation::CubicSpline, {0, 1}, {}, {}, {0, 0}, {0, 0}, {-50, 0}};
    Scene scene;
    scene.play(scene.add(lampWith({{{0, ChannelTarget::LightIntensity, 0, dip}}})), 0, {.time = 0.5});
    CHECK(scene.lights().at(0).light.intensity == 0);
}

TEST_CASE("a channel for one morph weight blends with one for them all") {
    Scene scene;
    const NodeId root = scene.add(lampWith(
        {{{0, ChannelTarget::MorphWeights, 0, held({1, 4})}}, {{0, ChannelTarget::MorphWeights, 1, held({8})}}}));
    scene.play(root, 0, {.weight = 0.5});
    scene.play(root, 1, {.weight = 0.25});
    const auto weights = scene.morphWeights(scene.find("lamp"));
    CHECK(glm::vec2(weights[0], weights[1]) == Near(glm::vec2(0.5, 0.5 * 4 + 0.25 * 8 + 0.25 * 1)));
}

TEST_CASE("a channel that does not fit what it drives is refused") {
    checkError([] { return lampWith({{{0, ChannelTarget::LightColor, 0, held({1})}}}); }, ErrorCode::InvalidData,
               {"wrong count"});
    const auto modelWith = [](const MaterialChannel& channel) {
        return Model(ModelData{.animations = {{.materialChannels = {channel}}}}).data().name;
    };
    const auto material = std::make_shared<Material>();
    checkError([&] { return modelWith({.curve = held({1})}); }, ErrorCode::InvalidData, {"no material"});
    checkError([&] { return modelWith({material, MaterialTarget::MapScale, "normalMap", {}, held({1})}); },
               ErrorCode::InvalidData, {"normalMap", "wrong count"});
}

} // namespace
} // namespace sheaf::test
