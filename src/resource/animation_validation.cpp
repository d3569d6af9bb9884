#include "resource/animation_validation.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>
#include <utility>

namespace sheaf {
namespace {

constexpr ErrorCode invalid = ErrorCode::InvalidData;
constexpr const char* wrongWidth = "has the wrong count of values for what it drives";

bool allFinite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// What is wrong with a curve, or null.
const char* curveFault(const Curve& curve) {
    const std::size_t keys = curve.times.size();
    if (keys == 0 || curve.values.empty()) return "has no keys";
    if (curve.values.size() % keys != 0) return "does not have the same count of values for every key";
    const bool cubic = curve.interpolation >= Interpolation::CubicSpline;
    if (curve.arriving.size() != (cubic ? curve.values.size() : 0) || curve.leaving.size() != curve.arriving.size())
        return "has control values that do not match its values and interpolation";
    if (curve.arrivingTimes.size() != curve.leavingTimes.size() ||
        (!curve.leavingTimes.empty() && curve.leavingTimes.size() != keys))
        return "has control times that do not match its times";
    for (const auto* numbers :
         {&curve.times, &curve.arrivingTimes, &curve.leavingTimes, &curve.values, &curve.arriving, &curve.leaving})
        if (!allFinite(*numbers)) return "has a number that is not finite";
    return std::ranges::is_sorted(curve.times) ? nullptr : "has times that run backwards";
}

/// What is wrong with a channel, or null.
const char* channelFault(const ModelData& model, const AnimationChannel& channel) {
    if (channel.node >= model.nodes.size()) return "drives a node that does not exist";
    if (const char* fault = curveFault(channel.curve)) return fault;
    const ModelNode& node = model.nodes[channel.node];
    if (channel.target == ChannelTarget::MorphWeights)
        return channel.index + channel.curve.width() <= node.morphWeights.size()
                   ? nullptr
                   : "drives more morph weights than its node has";
    if (channel.target != ChannelTarget::Step)
        return channel.curve.width() == (channel.target == ChannelTarget::LightColor ? 3 : 1) ? nullptr : wrongWidth;
    if (!node.stack || channel.index >= model.stacks[*node.stack].steps.size())
        return "drives a transform step that its node does not have";
    return channel.curve.width() == valueCount(model.stacks[*node.stack].steps[channel.index].kind)
               ? nullptr
               : "has the wrong count of values for the transform step that it drives";
}

const char* channelFault(const MaterialChannel& channel) {
    if (!channel.material) return "has no material";
    if (const char* fault = curveFault(channel.curve)) return fault;
    const auto& [offset, rotation, scale] = channel.rest;
    if (!allFinite(std::array{offset.x, offset.y, rotation, scale.x, scale.y}))
        return "has a number that is not finite";

    const std::size_t width = channel.curve.width();
    if (channel.target != MaterialTarget::Parameter) {
        const bool isPair = channel.target == MaterialTarget::MapOffset || channel.target == MaterialTarget::MapScale;
        return width == (isPair ? 2 : 1) ? nullptr : wrongWidth;
    }
    const auto& parameters = channel.material->effect()->description().parameters;
    const auto parameter = std::ranges::find(parameters, channel.name, &EffectParameter::name);
    if (parameter == parameters.end()) return width <= 4 ? nullptr : wrongWidth;
    return std::cmp_equal(width, componentCount(parameter->defaultValue.type)) ? nullptr : wrongWidth;
}

/// One more than the highest joint that moves a vertex of the geometry.
std::size_t jointsNeeded(const GeometryObject& geometry, std::unordered_map<const Mesh*, std::size_t>& known) {
    std::size_t most = 0;
    for (const MeshPart& part : geometry.parts) {
        const auto [entry, isNew] = known.try_emplace(part.mesh.get(), 0);
        if (isNew)
            for (const auto& set : part.mesh->data().influences)
                for (const JointInfluence& influence : set)
                    for (int i = 0; i < 4; ++i)
                        if (influence.weights[i] != 0)
                            entry->second = std::max(entry->second, std::size_t{influence.joints[i]} + 1);
        most = std::max(most, entry->second);
    }
    return most;
}

void validateNodes(const ModelData& model) {
    std::unordered_map<const Mesh*, std::size_t> jointsOfMesh;
    std::vector<bool> stackTaken(model.stacks.size());
    for (const ModelNode& node : model.nodes) {
        if (!allFinite(node.morphWeights)) fail(invalid, "node \"", node.name, "\" has a weight that is not finite");
        if (node.stack) {
            if (*node.stack >= model.stacks.size() || stackTaken[*node.stack])
                fail(invalid, "node \"", node.name, "\" names stack ", *node.stack, ", which is missing or taken");
            stackTaken[*node.stack] = true;
            if (!model.stacks[*node.stack].transform().isFinite())
                fail(invalid, "node \"", node.name, "\" has a transform step that is not finite");
        }
        if (!node.skin) continue;
        if (*node.skin >= model.skins.size())
            fail(invalid, "node \"", node.name, "\" names skin ", *node.skin, " of ", model.skins.size());
        const std::size_t needed = node.geometry ? jointsNeeded(model.geometries[*node.geometry], jointsOfMesh) : 0;
        if (const std::size_t joints = model.skins[*node.skin].joints.size(); needed > joints)
            fail(invalid, "the mesh of node \"", node.name, "\" uses joint ", needed - 1, " but its skin has ", joints);
    }
}

} // namespace

void validateAnimation(const ModelData& model) {
    for (const Skin& skin : model.skins)
        for (const Joint& joint : skin.joints) {
            if (joint.node >= model.nodes.size())
                fail(invalid, "skin \"", skin.name, "\" names node ", joint.node, " of ", model.nodes.size());
            if (!joint.inverseBind.isFinite())
                fail(invalid, "skin \"", skin.name, "\" has a bind transform that is not finite");
        }
    validateNodes(model);
    for (const Animation& animation : model.animations) {
        if (!std::isfinite(animation.end - animation.begin) || animation.end < animation.begin)
            fail(invalid, "animation \"", animation.name, "\" runs from ", animation.begin, " to ", animation.end);
        for (std::size_t i = 0; i < animation.channels.size(); ++i)
            if (const char* fault = channelFault(model, animation.channels[i]))
                fail(invalid, "channel ", i, " of animation \"", animation.name, "\" ", fault);
        for (const MaterialChannel& channel : animation.materialChannels)
            if (const char* fault = channelFault(channel))
                fail(invalid, "the material channel \"", channel.name, "\" of animation \"", animation.name, "\" ",
                     fault);
    }
}

} // namespace sheaf
