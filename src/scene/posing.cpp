#include "scene/posing.hpp"

#include "core/prefetch.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// A loop shows its last pose at its end, and starts again just after.
double timeWithin(const Animation& animation, const Playback& playback) {
    const double length = double{animation.end} - animation.begin, since = playback.time - animation.begin;
    if (!playback.loop || length <= 0 || (since >= 0 && since <= length))
        return std::clamp<double>(playback.time, animation.begin, animation.end);
    return playback.time - std::floor(since / length) * length;
}

bool isDriven(const Scene::State& state, NodeId node) {
    return state.contains(node) && !state.drivenByHand[node.index];
}

void poseNodes(Scene::State& state, const ModelCopy& copy, std::size_t animation) {
    const PoseBlender& blender = *copy.blender;
    std::optional<std::uint32_t> last;
    for (const std::uint32_t index : blender.movedBy(animation)) {
        if (const NodeId node = copy.nodes[index]; isDriven(state, node)) {
            blender.writeTransform(index, state.locals[node.index]);
            // A parent's note covers its children, and joints mostly come in chains.
            if (std::exchange(last, node.index) != state.links[node.index].parent)
                state.note(node.index, ChangeLog::Moved);
        }
    }
    for (const std::uint32_t index : blender.morphedBy(animation))
        if (const NodeId node = copy.nodes[index]; isDriven(state, node))
            state.setMorphWeights(node.index, blender.morphWeights(index));
}

void setNodeProperty(Scene::State& state, const ModelCopy& copy, const AnimationChannel& channel,
                     const PropertyNumbers& numbers) {
    const NodeId node = copy.nodes[channel.node];
    if (!isDriven(state, node)) return;
    const ModelNode& source = copy.model->data().nodes[channel.node];
    // Whoever removes the last node that shows a light or a lens removes that too.
    const auto valueOf = [&](ObjectId object) {
        return state.objects.contains(object) ? &state.objects[object].value : nullptr;
    };
    if (channel.target == ChannelTarget::Visibility) {
        NodeFlags flags = state.details[node.index].flags;
        flags.visible = numbers[0] >= 0.5f;
        state.setFlags(node.index, flags);
    } else if (drivesLight(channel.target)) {
        if (SceneObject* light = source.light ? valueOf(copy.lights[*source.light]) : nullptr)
            setProperty(std::get<Light>(*light), channel.target, numbers);
    } else if (SceneObject* lens = source.camera ? valueOf(copy.cameras[*source.camera]) : nullptr) {
        setProperty(std::get<Lens>(*lens), channel.target, numbers);
    }
}

void setMaterialProperty(Scene::State& state, ModelCopy& copy, const MaterialChannel& channel,
                         const PropertyNumbers& numbers) {
    const auto [entry, isNew] = copy.materials.try_emplace(channel.material.get(), channel.material);
    if (isNew) state.note(copy.root, ChangeLog::Restyled);
    entry->second.drive(channel, numbers);
}

} // namespace

void applyPose(Scene::State& state, ModelCopy& copy) {
    // The nodes arrive in the cache while the curves are sampled.
    for (const NodeId node : copy.nodes) prefetch(&state.locals[node.index]);
    PoseBlender& blender = *copy.blender;
    blender.reset();
    for (const PlaybackId id : copy.playing) {
        const Player& player = state.players.at(id.index);
        blender.add(player.animation, timeWithin(blender.model().animations[player.animation], player.playback),
                    player.playback.weight);
    }
    for (const PlaybackId id : copy.playing) blender.fillWithRest(state.players.at(id.index).animation);

    for (const PlaybackId id : copy.playing) {
        const std::size_t animation = state.players.at(id.index).animation;
        poseNodes(state, copy, animation);
        for (const auto& [channel, first] : blender.nodePropertiesOf(animation))
            setNodeProperty(state, copy, *channel, blender.propertyAt(first));
        for (const auto& [channel, first] : blender.materialPropertiesOf(animation))
            setMaterialProperty(state, copy, *channel, blender.propertyAt(first));
    }
}

void dropMaterialCopies(Scene::State& state, ModelCopy& copy) {
    if (!copy.materials.empty()) state.note(copy.root, ChangeLog::Restyled);
    copy.materials.clear();
}

} // namespace sheaf
