#include "loaders/assimp/scene_import.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// What Assimp's documentation suggests for files that do not say.
constexpr double usualTicksPerSecond = 25;

/// Builds a curve from keys as importers leave them, skipping those that are not finite or that go back in time.
class CurveBuilder {
public:
    explicit CurveBuilder(double ticksPerSecond) : ticksPerSecond_(ticksPerSecond) {}

    void add(double ticks, std::span<const float> values) {
        const auto time = static_cast<float>(ticks / ticksPerSecond_);
        const auto isFinite = [](float number) { return std::isfinite(number); };
        if (!isFinite(time) || !std::ranges::all_of(values, isFinite)) return;
        if (!curve.times.empty() && time < curve.times.back()) return;
        curve.times.push_back(time);
        curve.values.insert(curve.values.end(), values.begin(), values.end());
    }

    Curve curve;

private:
    double ticksPerSecond_;
};

std::array<float, 3> numbersOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}
std::array<float, 4> numbersOf(const aiQuaternion& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

class AnimationImporter {
public:
    AnimationImporter(const aiAnimation& source, const NodeTree& tree, ModelData& model)
        : ticksPerSecond_(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : usualTicksPerSecond), tree_(tree),
          model_(model), animation_{.name = toName(source.mName)} {}

    void add(const aiNodeAnim& source) {
        const auto node = tree_.firstWithName.find(source.mNodeName.C_Str());
        if (node == tree_.firstWithName.end()) return;
        if (!model_.nodes[node->second].stack) addStack(node->second);
        addStep(node->second, 0, items(source.mPositionKeys, source.mNumPositionKeys));
        addStep(node->second, 1, items(source.mRotationKeys, source.mNumRotationKeys));
        addStep(node->second, 2, items(source.mScalingKeys, source.mNumScalingKeys));
    }

    void add(const aiMeshMorphAnim& source) {
        const auto node = tree_.firstWithName.find(source.mName.C_Str());
        if (node == tree_.firstWithName.end()) return;

        // A key lists only some of the targets, so each target gets a curve of its own.
        std::map<unsigned, CurveBuilder> curves;
        for (const aiMeshMorphKey& key : items(source.mKeys, source.mNumKeys))
            for (unsigned i = 0; key.mValues && key.mWeights && i < key.mNumValuesAndWeights; ++i)
                if (key.mValues[i] < model_.nodes[node->second].morphWeights.size())
                    curves.try_emplace(key.mValues[i], ticksPerSecond_)
                        .first->second.add(key.mTime, std::array{static_cast<float>(key.mWeights[i])});
        for (auto& [target, builder] : curves)
            addChannel({node->second, ChannelTarget::MorphWeights, target, std::move(builder.curve)});
    }

    /// Importers also report channels that never change, which are no animation.
    void finish() {
        if (animation_.end > animation_.begin) model_.animations.push_back(std::move(animation_));
    }

private:
    void addStack(std::uint32_t node) {
        const Pose rest = tree_.nodes[node].transform.pose();
        model_.nodes[node].stack = static_cast<std::uint32_t>(model_.stacks.size());
        model_.stacks.push_back(
            {.steps = {{StepKind::Translation, {rest.position.x, rest.position.y, rest.position.z}},
                       {StepKind::Quaternion, {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w}},
                       {StepKind::Scale, {rest.scale.x, rest.scale.y, rest.scale.z}}}});
    }

    template <class Key>
    void addStep(std::uint32_t node, std::uint32_t step, std::span<const Key> keys) {
        CurveBuilder builder(ticksPerSecond_);
        for (const Key& key : keys) builder.add(key.mTime, numbersOf(key.mValue));
        addChannel({node, ChannelTarget::Step, step, std::move(builder.curve)});
    }

    void addChannel(AnimationChannel channel) {
        const std::vector<float>& times = channel.curve.times;
        if (times.empty()) return;
        if (times.size() > 1) {
            const bool isFirst = animation_.end == animation_.begin;
            animation_.begin = isFirst ? times.front() : std::min(animation_.begin, times.front());
            animation_.end = isFirst ? times.back() : std::max(animation_.end, times.back());
        }
        animation_.channels.push_back(std::move(channel));
    }

    double ticksPerSecond_;
    const NodeTree& tree_;
    ModelData& model_;
    Animation animation_;
};

} // namespace

void importAnimations(const SceneImport& import, const NodeTree& tree, ModelData& model) {
    for (const aiAnimation* source : items(import.scene.mAnimations, import.scene.mNumAnimations)) {
        if (!source) continue;
        AnimationImporter importer(*source, tree, model);
        for (const aiNodeAnim* channel : items(source->mChannels, source->mNumChannels))
            if (channel) importer.add(*channel);
        for (const aiMeshMorphAnim* channel : items(source->mMorphMeshChannels, source->mNumMorphMeshChannels))
            if (channel) importer.add(*channel);
        importer.finish();
    }
}

} // namespace sheaf
