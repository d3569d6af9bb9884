#include "loaders/model/model_animations.hpp"

#include "loaders/model/model_fields.hpp"

namespace sheaf {
namespace {

// Each list is in the order of its enumeration.
constexpr std::string_view stepKindNames[] = {
    "matrix",    "translation", "translationX", "translationY", "translationZ", "quaternion", "angleAxis",
    "rotationX", "rotationY",   "rotationZ",    "scale",        "scaleX",       "scaleY",     "scaleZ"};
constexpr std::string_view interpolationNames[] = {"step", "linear", "cubicSpline", "bezier"};
constexpr std::string_view channelTargetNames[] = {"step",
                                                   "morphWeights",
                                                   "visibility",
                                                   "lightColor",
                                                   "lightIntensity",
                                                   "lightRange",
                                                   "lightInnerConeDegrees",
                                                   "lightOuterConeDegrees",
                                                   "lensFovDegrees",
                                                   "lensHeight",
                                                   "lensNearPlane",
                                                   "lensFarPlane"};
constexpr std::string_view materialTargetNames[] = {"parameter", "alphaCutoff", "mapOffset", "mapRotation", "mapScale"};

constexpr std::pair<const char*, std::vector<float> Curve::*> curveLists[] = {{"Times", &Curve::times},
                                                                              {"Values", &Curve::values},
                                                                              {"Arriving", &Curve::arriving},
                                                                              {"Leaving", &Curve::leaving},
                                                                              {"ArrivingTimes", &Curve::arrivingTimes},
                                                                              {"LeavingTimes", &Curve::leavingTimes}};

Json curveJson(const Curve& curve) {
    Json json = Json::object();
    putChoice(json, "Interpolation", curve.interpolation, Curve().interpolation, interpolationNames);
    for (const auto& [key, list] : curveLists)
        if (!(curve.*list).empty()) json[key] = floatsJson(curve.*list);
    return json;
}

Curve readCurve(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Interpolation", "Times", "Values", "Arriving", "Leaving", "ArrivingTimes", "LeavingTimes"},
                     context);
    Curve curve;
    field["Interpolation"].read(curve.interpolation, interpolationNames);
    for (const auto& [key, list] : curveLists) curve.*list = readFloats(field[key]);
    return curve;
}

Json channelJson(const AnimationChannel& channel) {
    Json json = {{"Node", channel.node},
                 {"Target", channelTargetNames[static_cast<std::size_t>(channel.target)]},
                 {"Curve", curveJson(channel.curve)}};
    put(json, "Index", channel.index, 0U);
    return json;
}

AnimationChannel readChannel(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Node", "Target", "Index", "Curve"}, context);
    return {.node = readCount(field["Node"]),
            .target = static_cast<ChannelTarget>(field["Target"].choice(channelTargetNames)),
            .index = field["Index"] ? readCount(field["Index"]) : 0,
            .curve = readCurve(field["Curve"], context)};
}

Json channelJson(const MaterialChannel& channel, SaveContext& context) {
    Json json = {{"Material", context.saveBeside(channel.material, ".mat")},
                 {"Target", materialTargetNames[static_cast<std::size_t>(channel.target)]},
                 {"Curve", curveJson(channel.curve)}};
    put(json, "Name", channel.name, {});
    const UvPlacement usual;
    if (channel.rest.offset != usual.offset) json["RestOffset"] = floatsJson({&channel.rest.offset.x, 2});
    put(json, "RestRotation", channel.rest.rotation, usual.rotation);
    if (channel.rest.scale != usual.scale) json["RestScale"] = floatsJson({&channel.rest.scale.x, 2});
    return json;
}

/// All but its material.
MaterialChannel readMaterialChannel(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Material", "Target", "Name", "RestOffset", "RestRotation", "RestScale", "Curve"}, context);
    MaterialChannel channel{.target = static_cast<MaterialTarget>(field["Target"].choice(materialTargetNames)),
                            .curve = readCurve(field["Curve"], context)};
    field["Name"].read(channel.name);
    channel.rest.offset = field["RestOffset"].vector(channel.rest.offset);
    field["RestRotation"].read(channel.rest.rotation);
    channel.rest.scale = field["RestScale"].vector(channel.rest.scale);
    return channel;
}

} // namespace

Json stackJson(const TransformStack& stack) {
    Json json = {{"Steps", Json::array()}};
    putTransform(json, stack.outer);
    for (const TransformStep& step : stack.steps) {
        const auto values = std::span(step.values).first(valueCount(step.kind));
        json["Steps"].push_back({{"Kind", stepKindNames[static_cast<std::size_t>(step.kind)]},
                                 {"Values", std::vector(values.begin(), values.end())}});
    }
    return json;
}

TransformStack readStack(const JsonValue& field, LoadContext& context) {
    field.expectKeys({"Basis", "Translation", "Steps"}, context);
    TransformStack stack{readTransform(field)};
    for (const JsonValue& item : field["Steps"].items()) {
        item.expectKeys({"Kind", "Values"}, context);
        TransformStep step{static_cast<StepKind>(item["Kind"].choice(stepKindNames))};
        item["Values"].numbers(std::span(step.values).first(valueCount(step.kind)));
        stack.steps.push_back(step);
    }
    return stack;
}

Json animationJson(const Animation& animation, SaveContext& context) {
    Json json = {{"End", floatJson(animation.end)}};
    put(json, "Name", animation.name, {});
    put(json, "Begin", animation.begin, 0.0f);
    for (const AnimationChannel& channel : animation.channels) json["Channels"].push_back(channelJson(channel));
    for (const MaterialChannel& channel : animation.materialChannels)
        json["MaterialChannels"].push_back(channelJson(channel, context));
    return json;
}

Animation readAnimation(const JsonValue& field, NamedFiles<Material>& materials, LoadContext& context) {
    field.expectKeys({"Name", "Begin", "End", "Channels", "MaterialChannels"}, context);
    Animation animation{.end = field["End"].real()};
    field["Name"].read(animation.name);
    field["Begin"].read(animation.begin);
    for (const JsonValue& channel : field["Channels"].items())
        animation.channels.push_back(readChannel(channel, context));

    const std::vector<JsonValue> materialChannels = field["MaterialChannels"].items();
    animation.materialChannels.reserve(materialChannels.size());
    for (const JsonValue& channel : materialChannels) {
        animation.materialChannels.push_back(readMaterialChannel(channel, context));
        materials.want(channel["Material"], animation.materialChannels.back().material);
    }
    return animation;
}

} // namespace sheaf
