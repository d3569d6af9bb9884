#include "support/test.hpp"

#include <sheaf/resource/model.hpp>

#include <limits>

using namespace sheaf;
using namespace sheaf::test;

TEST_CASE("a model refuses animation data that could not be played") {
    ModelData data{.nodes = {{.stack = 0, .morphWeights = {0, 0}}, {}},
                   .skins = {{"skin", {{1}}}},
                   .stacks = {{.steps = {{StepKind::RotationX}}}},
                   .animations = {{"walk", 0, 1, {{.curve = {.times = {0, 1}, .values = {0, 1}}}}}}};
    REQUIRE_NOTHROW(Model(data));
    AnimationChannel& channel = data.animations[0].channels[0];
    const auto refused = [&](std::string_view words) {
        checkError([&] { return Model(data); }, ErrorCode::InvalidData, {words});
    };
    const auto refusedAfter = [&]<class T>(T& field, const std::type_identity_t<T>& value, std::string_view words) {
        const T before = field;
        field = value;
        refused(words);
        field = before;
    };
    refusedAfter(data.skins[0].joints[0].node, 2, "names node 2 of 2");
    refusedAfter(data.nodes[1].skin, 1, "names skin 1 of 1");
    refusedAfter(data.nodes[1].stack, 0, "missing or taken");
    refusedAfter(data.animations[0].end, -1, "runs from 0 to -1");
    refusedAfter(channel.node, 2, "does not exist");
    refusedAfter(channel.node, 1, "step that its node does not have");
    refusedAfter(channel.index, 1, "step that its node does not have");
    refusedAfter(data.stacks[0].steps[0].kind, StepKind::Scale, "wrong count of values");
    refusedAfter(channel.curve.interpolation, Interpolation::Bezier, "control values");
    refusedAfter(channel.curve.values[1], std::numeric_limits<float>::infinity(), "not finite");
    channel.curve.leavingTimes.resize(2);
    refused("control times");
    channel.curve.arrivingTimes.resize(2);
    channel.target = ChannelTarget::MorphWeights;
    refusedAfter(channel.index, 2, "more morph weights");
}
