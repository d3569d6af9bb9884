#include "loaders/gltf/animations.hpp"

#include "loaders/gltf/animation_pointers.hpp"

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

/// How many numbers a sampler has for each key, as its accessor says.
std::size_t widthOf(const Asset& asset, const JsonValue& sampler) {
    return asset.describeAccessor(sampler["output"]).dense.width;
}

/// Gathers the channels of one animation.
class ChannelReader {
public:
    ChannelReader(Asset& asset, ModelData& model, Animation& animation)
        : asset_(asset), model_(model), animation_(animation) {}

    void add(const NodePointer& pointer, const JsonValue& sampler) {
        constexpr std::array<std::string_view, 3> steps{"translation", "rotation", "scale"};
        const auto step = static_cast<std::uint32_t>(std::ranges::find(steps, pointer.property) - steps.begin());
        if (step < steps.size()) addStep(*pointer.node, step, sampler);
        if (pointer.property == "weights") addWeights(*pointer.node, pointer.weight, sampler);
    }

    void add(const AttachmentPointer& pointer, const JsonValue& sampler) {
        Curve curve = read(sampler, pointer.target == ChannelTarget::LightColor ? 3 : 1);
        for (std::vector<float>* numbers : {&curve.arriving, &curve.values, &curve.leaving})
            for (float& number : *numbers) number *= pointer.factor;
        if (pointer.target == ChannelTarget::Visibility)
            for (float& value : curve.values) value = value == 0 ? 0 : 1;
        animation_.channels.push_back({pointer.node, pointer.target, 0, std::move(curve)});
    }

    void add(MaterialChannel channel, const JsonValue& sampler) {
        channel.curve = read(sampler, widthOf(asset_, sampler));
        animation_.materialChannels.push_back(std::move(channel));
    }

    void follow(const Pointee& pointee, const JsonValue& pointer, const JsonValue& sampler) {
        if (const auto* node = std::get_if<NodePointer>(&pointee)) add(*node, sampler);
        if (const auto* attachment = std::get_if<AttachmentPointer>(&pointee)) add(*attachment, sampler);
        if (const auto* material = std::get_if<MaterialChannel>(&pointee)) add(*material, sampler);
        if (std::holds_alternative<UnknownPointer>(pointee))
            asset_.context.warn(concat("a channel of animation \"", animation_.name, "\" is left out: \"",
                                       pointer.text(), "\" points to nothing that can be animated"));
    }

private:
    Curve read(const JsonValue& sampler, std::size_t width) {
        Curve curve = readCurve(asset_, sampler, width);
        animation_.end = std::max(animation_.end, curve.times.back());
        return curve;
    }

    void addStep(const NodePlace& place, std::uint32_t step, const JsonValue& sampler) {
        ModelNode& node = model_.nodes[*place.inModel];
        if (!node.stack) {
            node.stack = static_cast<std::uint32_t>(model_.stacks.size());
            model_.stacks.push_back(readStack(place.json));
        }
        const std::size_t width = valueCount(model_.stacks[*node.stack].steps[step].kind);
        animation_.channels.push_back({*place.inModel, ChannelTarget::Step, step, read(sampler, width)});
    }

    /// For all of the node's weights, unless `only` names one.
    void addWeights(const NodePlace& place, ModelIndex only, const JsonValue& sampler) {
        const std::uint32_t first = *place.inModel + (place.instances > 0 ? 1 : 0);
        const std::size_t width = only ? 1 : model_.nodes[first].morphWeights.size();
        for (std::uint32_t i = 0; width > 0 && i < std::max(place.instances, 1U); ++i) {
            asset_.budget.spend(1, sizeof(AnimationChannel));
            animation_.channels.push_back(
                {first + i, ChannelTarget::MorphWeights, only.value_or(0), read(sampler, width)});
        }
    }

    Asset& asset_;
    ModelData& model_;
    Animation& animation_;
};

} // namespace

void readAnimations(Asset& asset, const ScenePlaces& places, ModelData& model) {
    const PointerResolver pointers(asset, places);
    for (const JsonValue& json : asset.root["animations"].items()) {
        Animation animation{std::string(json["name"].text(""))};
        ChannelReader reader(asset, model, animation);
        const auto samplers = json["samplers"].items();
        for (const JsonValue& channel : json["channels"].items()) {
            const auto sampler = [&] { return samplers[channel["sampler"].index(samplers.size())]; };
            const JsonValue target = channel["target"], node = target["node"];
            if (const JsonValue pointer = target.extension("KHR_animation_pointer")["pointer"]) {
                reader.follow(pointers.resolve(pointer.text()), pointer, sampler());
            } else if (node) { // Any other channel with no node belongs to an unknown extension.
                const NodePlace& place = places.nodes[node.index(places.nodes.size())];
                if (place.inModel) reader.add(NodePointer{&place, target["path"].text()}, sampler());
            }
        }
        model.animations.push_back(std::move(animation));
    }
}

} // namespace sheaf::gltf
