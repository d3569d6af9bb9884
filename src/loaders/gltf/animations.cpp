#include "loaders/gltf/animations.hpp"

#include <algorithm>

namespace sheaf::gltf {
namespace {

Interpolation readInterpolation(const JsonValue& json) {
    const std::string_view name = json.text("LINEAR");
    if (name == "STEP") return Interpolation::Step;
    if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
    if (name != "LINEAR") json.reject("must be STEP, LINEAR or CUBICSPLINE");
    return Interpolation::Linear;
}

Curve readCurve(Asset& asset, const JsonValue& sampler, std::size_t width) {
    Curve curve{.interpolation = readInterpolation(sampler["interpolation"]),
                .times = asset.read<float>(sampler["input"])};
    std::vector<float> output = asset.accessor(sampler["output"]).readComponents(asset.budget);
    const bool cubic = curve.interpolation == Interpolation::CubicSpline;
    if (const std::size_t needed = curve.times.size() * width * (cubic ? 3 : 1); needed == 0 || output.size() != needed)
        sampler.reject("has ", output.size(), " numbers for ", curve.times.size(), " keys, which need ", needed);
    if (!cubic) {
        curve.values = std::move(output);
        return curve;
    }
    for (const float* next = output.data(); next != output.data() + output.size();)
        for (std::vector<float>* part : {&curve.arriving, &curve.values, &curve.leaving}) {
            part->insert(part->end(), next, next + width);
            next += width;
        }
    return curve;
}

void addChannels(Asset& asset, const NodePlace& place, std::string_view property, const JsonValue& sampler,
                 ModelData& model, Animation& animation) {
    if (property == "weights") {
        const std::uint32_t first = *place.inModel + (place.instances > 0 ? 1 : 0);
        const std::size_t width = model.nodes[first].morphWeights.size();
        for (std::uint32_t i = 0; width > 0 && i < std::max(place.instances, 1U); ++i) {
            asset.budget.spend(1, sizeof(AnimationChannel));
            animation.channels.push_back({first + i, ChannelTarget::MorphWeights, 0, readCurve(asset, sampler, width)});
        }
        return;
    }
    constexpr std::array<std::string_view, 3> steps{"translation", "rotation", "scale"};
    const auto step = static_cast<std::uint32_t>(std::ranges::find(steps, property) - steps.begin());
    if (step == steps.size()) return;
    ModelNode& node = model.nodes[*place.inModel];
    if (!node.stack) {
        node.stack = static_cast<std::uint32_t>(model.stacks.size());
        model.stacks.push_back(readStack(place.json));
    }
    const std::size_t width = valueCount(model.stacks[*node.stack].steps[step].kind);
    animation.channels.push_back({*place.inModel, ChannelTarget::Step, step, readCurve(asset, sampler, width)});
}

} // namespace

void readAnimations(Asset& asset, std::span<const NodePlace> nodes, ModelData& model) {
    for (const JsonValue& json : asset.root["animations"].items()) {
        Animation animation{std::string(json["name"].text(""))};
        const auto samplers = json["samplers"].items();
        for (const JsonValue& channel : json["channels"].items()) {
            // A channel with no node belongs to an extension.
            const JsonValue target = channel["target"], node = target["node"];
            if (!node) continue;
            if (const NodePlace& place = nodes[node.index(nodes.size())]; place.inModel)
                addChannels(asset, place, target["path"].text(), samplers[channel["sampler"].index(samplers.size())],
                            model, animation);
        }
        for (const AnimationChannel& channel : animation.channels)
            animation.end = std::max(animation.end, channel.curve.times.back());
        model.animations.push_back(std::move(animation));
    }
}

} // namespace sheaf::gltf
