#include "scene/pose_blender.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace sheaf {
namespace {

Float4 unitQuaternion(const float* numbers) {
    const Float4 given = load4(numbers);
    const float squared = dot4(given, given);
    return squared > 0 ? given / std::sqrt(squared) : Float4{0, 0, 0, 1};
}

glm::quat toRotation(const Float4& xyzw) {
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

/// Number by number, two matrices that are turned apart would shrink on the way.
glm::mat4 mixMatrices(const glm::mat4& from, const glm::mat4& to, float share) {
    const Pose a = Transform(glm::dmat4(from)).pose(), b = Transform(glm::dmat4(to)).pose();
    const auto numbers = [](const glm::quat& q) { return Float4{q.x, q.y, q.z, q.w}; };
    return Transform(Pose{glm::mix(a.position, b.position, share),
                          toRotation(slerp(numbers(a.rotation), numbers(b.rotation), share)),
                          glm::mix(a.scale, b.scale, share)})
        .matrix();
}

} // namespace

PoseBlender::PoseBlender(std::shared_ptr<const Model> model) : model_(std::move(model)) {
    const ModelData& data = model_->data();
    for (const ModelNode& node : data.nodes) {
        NodeLayout& layout = nodes_.emplace_back();
        layout.firstWeight = static_cast<std::uint32_t>(rest_.size());
        rest_.insert(rest_.end(), node.morphWeights.begin(), node.morphWeights.end());
        layout.firstStep = static_cast<std::uint32_t>(rest_.size());
        if (!node.stack) continue;

        const TransformStack& stack = data.stacks[*node.stack];
        for (const TransformStep& step : stack.steps)
            for (const double value : std::span(step.values).first(valueCount(step.kind)))
                rest_.push_back(static_cast<float>(value));
        layout.isPose =
            std::ranges::equal(stack.steps, std::array{StepKind::Translation, StepKind::Quaternion, StepKind::Scale},
                               {}, &TransformStep::kind);
        layout.hasOuter = stack.outer != Transform();
        if (layout.isPose) layout.position = glm::make_vec3(stack.steps[0].values.data());
    }
    for (const Animation& animation : data.animations) addClip(animation);
}

void PoseBlender::addClip(const Animation& animation) {
    Clip& clip = clips_.emplace_back();
    std::set<std::uint32_t> moved, morphed;
    for (const AnimationChannel& channel : animation.channels) {
        if (channel.target == ChannelTarget::Step) {
            addStepTrack(channel);
            moved.insert(channel.node);
        } else if (channel.target == ChannelTarget::MorphWeights) {
            addTrack(channel.curve, nodes_[channel.node].firstWeight + channel.index, Kind::Weights);
            morphed.insert(channel.node);
        } else {
            addPropertyTrack(channel);
        }
    }
    for (const MaterialChannel& channel : animation.materialChannels) addPropertyTrack(channel);
    clip.moved.assign(moved.begin(), moved.end());
    clip.morphed.assign(morphed.begin(), morphed.end());
}

void PoseBlender::addTrack(const Curve& curve, std::uint32_t first, Kind kind) {
    std::vector<Track>& tracks = clips_.back().tracks;
    const Curve* before = tracks.empty() ? nullptr : tracks.back().curve;
    const bool sharesTimes = before && before->times == curve.times && before->leavingTimes == curve.leavingTimes &&
                             before->arrivingTimes == curve.arrivingTimes;
    tracks.push_back({&curve, first, static_cast<std::uint32_t>(curve.width()), kind, sharesTimes});
    sampled_.resize(std::max(sampled_.size(), curve.width()));
}

void PoseBlender::addStepTrack(const AnimationChannel& channel) {
    NodeLayout& node = nodes_[channel.node];
    const std::span steps = model().stacks[*model().nodes[channel.node].stack].steps;
    std::uint32_t first = node.firstStep;
    for (const TransformStep& step : steps.first(channel.index))
        first += static_cast<std::uint32_t>(valueCount(step.kind));
    Kind kind = Kind::Numbers;
    if (steps[channel.index].kind == StepKind::Quaternion) kind = Kind::Quaternion;
    if (steps[channel.index].kind == StepKind::Matrix) kind = Kind::Matrix;
    if (channel.index == 0) node.position.reset();
    addTrack(channel.curve, first, kind);
}

void PoseBlender::addPropertyTrack(const AnimationChannel& channel) {
    auto& property = nodeProperties_[{channel.node, channel.target}];
    if (!property.channel) property = {&channel, appendRest(restNumbers(model(), channel))};
    clips_.back().nodeProperties.push_back(property);
    addTrack(channel.curve, property.first, Kind::Numbers);
}

void PoseBlender::addPropertyTrack(const MaterialChannel& channel) {
    const MaterialTarget target = drivesMap(channel.target) ? MaterialTarget::MapOffset : channel.target;
    auto& property = materialProperties_[{channel.material.get(), target, channel.name}];
    if (!property.channel) property = {&channel, appendRest(restNumbers(channel))};
    clips_.back().materialProperties.push_back(property);
    addTrack(channel.curve, property.first + firstNumberOf(channel.target), Kind::Numbers);
}

std::uint32_t PoseBlender::appendRest(const PropertyNumbers& numbers) {
    rest_.insert(rest_.end(), numbers.begin(), numbers.end());
    return static_cast<std::uint32_t>(rest_.size() - numbers.size());
}

void PoseBlender::reset() {
    // Unlike the rest of a model, its materials can change.
    for (const auto& [key, property] : materialProperties_)
        std::ranges::copy(restNumbers(*property.channel), &rest_[property.first]);
    values_ = rest_;
    totals_.assign(rest_.size(), 0);
}

void PoseBlender::mix(const Track& track, std::span<const float> other, float share) {
    float* values = &values_[track.first];
    if (track.kind == Kind::Quaternion) {
        store4(values, slerp(unitQuaternion(values), unitQuaternion(other.data()), share));
    } else if (track.kind == Kind::Matrix) {
        const glm::mat4 mixed = mixMatrices(glm::make_mat4(values), glm::make_mat4(other.data()), share);
        std::copy_n(glm::value_ptr(mixed), 16, values);
    } else {
        for (std::uint32_t i = 0; i < track.width; ++i) values[i] += (other[i] - values[i]) * share;
    }
}

void PoseBlender::add(std::size_t animation, double time, float weight) {
    if (weight <= 0) return;
    KeyPosition position;
    for (const Track& track : clips_[animation].tracks) {
        if (!track.sharesTimes) position = findKey(*track.curve, time);
        if (track.kind == Kind::Weights) {
            addWeights(track, position, weight);
            continue;
        }
        const float total = totals_[track.first] + weight;
        const bool isFirst = totals_[track.first] == 0;
        const std::span sampled(isFirst ? &values_[track.first] : sampled_.data(), track.width);
        sampleCurve(*track.curve, position, track.kind == Kind::Quaternion, sampled);
        if (!isFirst) mix(track, sampled, weight / total);
        totals_[track.first] = total;
    }
}

void PoseBlender::addWeights(const Track& track, KeyPosition position, float weight) {
    sampleCurve(*track.curve, position, false, std::span(sampled_).first(track.width));
    for (std::uint32_t i = 0; i < track.width; ++i) {
        float &value = values_[track.first + i], &total = totals_[track.first + i];
        value = total == 0 ? sampled_[i] : value + (sampled_[i] - value) * weight / (total + weight);
        total += weight;
    }
}

void PoseBlender::fillWithRest(std::size_t animation) {
    const auto fill = [&](const Track& track) {
        float& total = totals_[track.first];
        if (total > 0 && total < 1) mix(track, std::span(rest_).subspan(track.first, track.width), 1 - total);
        total = 1;
    };
    for (const Track& track : clips_[animation].tracks) {
        if (track.kind != Kind::Weights)
            fill(track);
        else
            for (std::uint32_t i = 0; i < track.width; ++i) fill({track.curve, track.first + i, 1, Kind::Numbers});
    }
}

PropertyNumbers PoseBlender::propertyAt(std::uint32_t first) const {
    PropertyNumbers numbers{};
    // Between two keys that are near the largest float, the arithmetic can overflow.
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = std::isfinite(values_[first + i]) ? values_[first + i] : rest_[first + i];
    return numbers;
}

void PoseBlender::writeTransform(std::uint32_t node, Transform& result) const {
    const NodeLayout& layout = nodes_[node];
    if (!layout.isPose) {
        result = multiplyStack(node);
        return;
    }
    const float* numbers = &values_[layout.firstStep];
    result.translation = layout.position ? *layout.position : glm::dvec3(numbers[0], numbers[1], numbers[2]);
    const Basis4 turn = Basis4::rotation(load4(numbers + 3));
    Basis4(turn.x * numbers[7], turn.y * numbers[8], turn.z * numbers[9]).store(result.basis);
    if (layout.hasOuter) multiply(model().stacks[*model().nodes[node].stack].outer, result, result);
}

Transform PoseBlender::multiplyStack(std::uint32_t node) const {
    const TransformStack& stack = model().stacks[*model().nodes[node].stack];
    const float* numbers = &values_[nodes_[node].firstStep];
    Transform product = stack.outer;
    for (TransformStep step : stack.steps) {
        // A number that is still at rest keeps its precision.
        for (double& value : std::span(step.values).first(valueCount(step.kind)))
            if (const float now = *numbers++; now != static_cast<float>(value)) value = now;
        product = product * step.transform();
    }
    return product;
}

std::span<const float> PoseBlender::morphWeights(std::uint32_t node) const {
    return std::span(values_).subspan(nodes_[node].firstWeight, nodes_[node].firstStep - nodes_[node].firstWeight);
}

} // namespace sheaf
