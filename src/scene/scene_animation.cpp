#include "core/prefetch.hpp"
#include "scene/posing.hpp"

#include <algorithm>
#include <cmath>

// The part of Scene that plays animations.
namespace sheaf {
namespace {

void validate(const Playback& playback) {
    if (!std::isfinite(playback.time + playback.speed + playback.weight) || playback.weight < 0)
        fail(ErrorCode::InvalidArgument, "a playback needs a finite time and speed, and a weight that is not negative");
}

std::size_t findAnimation(const ModelData& model, const AnimationName& name) {
    const std::vector<Animation>& all = model.animations;
    if (const auto* number = std::get_if<int>(&name)) {
        if (*number >= 0 && *number < std::ssize(all)) return *number;
        fail(ErrorCode::NotFound, "there is no animation ", *number, "; counted from 0 there are: ", listNames(all));
    }
    const auto found = std::ranges::find(all, std::get<std::string_view>(name), &Animation::name);
    if (found == all.end())
        fail(ErrorCode::NotFound, "there is no animation \"", std::get<std::string_view>(name),
             "\"; there are: ", listNames(all));
    return found - all.begin();
}

void addFade(Player& player, const Fade& fade) {
    if (player.fades.empty()) player.fullWeight = player.playback.weight;
    player.fades.push_back(fade);
}

/// Moves a player's fades on, and says whether it has faded out.
bool stepFades(Player& player, double seconds) {
    double weight = player.fullWeight;
    for (Fade& fade : player.fades) {
        fade.elapsed += seconds;
        weight *= fade.share();
    }
    player.playback.weight = static_cast<float>(weight);
    const bool isOut = std::ranges::any_of(player.fades, [](const Fade& fade) { return !fade.isIn && fade.isOver(); });
    std::erase_if(player.fades, [](const Fade& fade) { return fade.isOver(); });
    return isOut;
}

} // namespace

PlaybackId Scene::play(NodeId model, const AnimationName& animation, const Playback& playback) {
    ModelCopy* copy = state_->details[state_->slotOf(model)].copy.get();
    if (!copy || !copy->blender)
        fail(ErrorCode::NotFound, "node \"", name(model), "\" is not the top of a model that has animations");
    validate(playback);
    copy->playing.push_back(state_->players.add({copy, findAnimation(copy->blender->model(), animation), playback}));
    applyPose(*state_, *copy);
    return copy->playing.back();
}

PlaybackId Scene::crossFade(NodeId model, const AnimationName& animation, double seconds, const Playback& playback) {
    if (!(seconds >= 0)) fail(ErrorCode::InvalidArgument, "a fade cannot take ", seconds, " seconds");
    const PlaybackId added = play(model, animation, playback);
    ModelCopy& copy = *state_->players[added].copy;
    for (const PlaybackId id : std::vector(copy.playing)) {
        Player& player = state_->players[id];
        // This call takes the place of one whose fade has not begun, so that calls in a paused game do not pile up.
        const bool hasIdleFade = !player.fades.empty() && player.fades.back().elapsed == 0;
        const bool neverShowed = hasIdleFade && player.fades.back().isIn;
        if (hasIdleFade) player.fades.pop_back();
        addFade(player, {.isIn = id == added, .seconds = seconds});
        if (stepFades(player, 0) || neverShowed) stop(id);
    }
    applyPose(*state_, copy);
    return added;
}

void Scene::stop(PlaybackId playback) {
    Player& player = state_->players[playback];
    // With no weight it hands its nodes back to the others, or to the rest pose.
    player.playback.weight = 0;
    ModelCopy& copy = *player.copy;
    applyPose(*state_, copy);
    const bool droveMaterials = !copy.blender->materialPropertiesOf(player.animation).empty();
    std::erase(copy.playing, playback);
    state_->players.remove(playback);
    if (!droveMaterials) return;
    dropMaterialCopies(*state_, copy);
    applyPose(*state_, copy);
}

bool Scene::contains(PlaybackId playback) const {
    return state_->players.contains(playback);
}

std::vector<PlaybackId> Scene::playbacks(NodeId model) const {
    const auto& copy = state_->details[state_->slotOf(model)].copy;
    return copy ? copy->playing : std::vector<PlaybackId>();
}

Playback Scene::playback(PlaybackId playback) const {
    return state_->players[playback].playback;
}

void Scene::setPlayback(PlaybackId playback, const Playback& values) {
    Player& player = state_->players[playback];
    validate(values);
    if (values.weight != player.playback.weight) player.fades.clear();
    player.playback = values;
    applyPose(*state_, *player.copy);
}

void Scene::seek(PlaybackId playback, double time) {
    Playback moved = this->playback(playback);
    moved.time = time;
    setPlayback(playback, moved);
}

void Scene::advance(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0)
        fail(ErrorCode::InvalidArgument, "time cannot advance by ", seconds, " seconds");
    auto& players = state_->players;
    std::vector<PlaybackId> fadedOut;
    for (std::uint32_t index = 0; index < players.slotCount(); ++index) {
        if (!players.inUse(index)) continue;
        // Each model takes its turn with its first player.
        ModelCopy& copy = *players.at(index).copy;
        if (players.inUse(index + 1)) prefetch(players.at(index + 1).copy);
        if (copy.playing.front().index != index) continue;
        bool hasChanged = false;
        for (const PlaybackId id : copy.playing) {
            Player& player = players.at(id.index);
            hasChanged = hasChanged || !player.fades.empty() || !player.playback.paused;
            if (!player.fades.empty() && stepFades(player, seconds)) fadedOut.push_back(id);
            if (!player.playback.paused) player.playback.time += player.playback.speed * seconds;
        }
        if (hasChanged) applyPose(*state_, copy);
    }
    for (const PlaybackId id : fadedOut) stop(id);
}

void Scene::setDrivenByHand(NodeId node, bool byHand) {
    state_->drivenByHand[state_->slotOf(node)] = byHand;
}

std::span<const float> Scene::morphWeights(NodeId node) const {
    const auto& deformer = state_->details[state_->slotOf(node)].deformer;
    return deformer ? std::span(deformer->morphWeights) : std::span<const float>();
}

void Scene::setMorphWeights(NodeId node, std::span<const float> weights) {
    if (!std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); }))
        fail(ErrorCode::InvalidArgument, "morph weights must be finite");
    state_->setMorphWeights(state_->slotOf(node), weights);
}

} // namespace sheaf
