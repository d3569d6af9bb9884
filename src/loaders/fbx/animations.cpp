#include "loaders/fbx/animations.hpp"

#include <sheaf/core/parallel.hpp>

#include "loaders/fbx/animation/sampling.hpp"
#include "loaders/fbx/animation/take_reader.hpp"

// Layers, Euler angles and pivots are worked out here, once. What plays is a translation, a quaternion and a scale with
// linear keys, as from glTF, which is several times cheaper in each frame and blends well with other animations.
namespace sheaf::fbx {
namespace {

/// The steps of a node's stack. Most nodes need no counter scale, and the two after it then move up.
enum Step : std::uint32_t { PositionStep, CounterScaleStep, OrientationStep, ScaleStep };

class ChannelMaker {
public:
    ChannelMaker(const Take& take, const NodeTree& tree, ExpansionBudget& budget)
        : take_(take), tree_(tree), budget_(budget) {}

    void addNode(std::uint32_t index) {
        const Node& node = tree_.nodes()[index];
        const NodeTransform& own = node.transform;
        const Node* parent = node.parent && own.watchesParentScale() ? &tree_.nodes()[*node.parent] : nullptr;
        const Take::Layered translations = take_.find(node.object, "Lcl Translation");
        const Take::Layered rotations = take_.find(node.object, "Lcl Rotation");
        const Take::Layered scales = take_.find(node.object, "Lcl Scaling");
        const Take::Layered parentScales = parent ? take_.find(parent->object, "Lcl Scaling") : Take::Layered();
        const Take::Layered pivotRotations = own.hasPivots() ? rotations : Take::Layered();
        const Take::Layered pivotScales = own.hasPivots() ? scales : Take::Layered();
        const auto parentScaleAt = [&](double time) {
            return parent ? take_.scaleAt(parentScales, time, parent->transform.restScale) : glm::dvec3(1);
        };

        const auto positionAt = [&](double time) {
            const glm::dvec3 translation = take_.valueAt(translations, time, own.restTranslation);
            if (!own.hasPivots()) return glm::dvec4(own.position(translation, {1, 0, 0, 0}, glm::dvec3(1)), 0);
            const glm::dquat rotation = take_.rotationAt(rotations, time, own);
            return glm::dvec4(own.position(translation, rotation, take_.scaleAt(scales, time, own.restScale)), 0);
        };
        const auto counterScaleAt = [&](double time) { return glm::dvec4(own.counterScale(parentScaleAt(time)), 0); };
        const auto orientationAt = [&](double time) {
            return numbersOf(own.orientation(take_.rotationAt(rotations, time, own)));
        };
        const auto scaleAt = [&](double time) {
            return glm::dvec4(own.scale(take_.scaleAt(scales, time, own.restScale), parentScaleAt(time)), 0);
        };

        const NodeTransform::Factors rest = own.rest();
        const auto step = [&](Step which) { return AnimationChannel{index, ChannelTarget::Step, which}; };
        add(step(PositionStep), {positionAt, {rest.position, 0}, 3}, {translations, pivotRotations, pivotScales});
        add(step(CounterScaleStep), {counterScaleAt, {rest.counterScale, 0}, 3}, {parentScales});
        add(step(OrientationStep), {orientationAt, numbersOf(rest.orientation), 4}, {rotations});
        add(step(ScaleStep), {scaleAt, {rest.scale, 0}, 3}, {scales, parentScales});
    }

    void addMesh(const MeshUse& mesh) {
        budget_.spend(mesh.geometry->blendChannels.size(), 1);
        std::uint32_t target = 0;
        for (const BlendChannel& channel : mesh.geometry->blendChannels) {
            const Take::Layered percents = take_.find(channel.owner, channel.property);
            for (std::size_t shape = 0; shape < channel.fullAt.size(); ++shape) {
                const auto weightFor = [&](double percent) { return glm::dvec4(channel.weight(shape, percent), 0, 0, 0); };
                const auto weightAt = [&](double time) {
                    return weightFor(take_.valueAt(percents, time, glm::dvec3(channel.restPercent)).x);
                };
                add({mesh.holder, ChannelTarget::MorphWeights, target++}, {weightAt, weightFor(channel.restPercent), 1},
                    {percents});
            }
        }
    }

    /// Whether the take has a say in any node or blend shape, be it only to keep it at rest.
    bool isKeyed = false;
    std::vector<AnimationChannel> channels;

private:
    void add(AnimationChannel channel, const Motion& motion, std::initializer_list<Take::Layered> inputs) {
        if (std::ranges::all_of(inputs, [](Take::Layered input) { return input.empty(); })) return;
        isKeyed = true;
        const std::vector<float> corners = take_.corners(inputs, budget_);
        for (const Take::Layered input : inputs) budget_.spend(input.size(), corners.size());
        std::optional<Curve> curve = sample(motion, corners, budget_);
        if (!curve) return;
        channel.curve = std::move(*curve);
        channels.push_back(std::move(channel));
    }

    const Take& take_;
    const NodeTree& tree_;
    ExpansionBudget& budget_;
};

TransformStack makeStack(const NodeTransform::Factors& rest, bool hasCounterScale) {
    const auto step = [](StepKind kind, const glm::dvec4& numbers) {
        return TransformStep{kind, {numbers.x, numbers.y, numbers.z, numbers.w}};
    };
    TransformStack stack;
    stack.steps.push_back(step(StepKind::Translation, {rest.position, 0}));
    if (hasCounterScale) stack.steps.push_back(step(StepKind::Scale, {rest.counterScale, 0}));
    stack.steps.push_back(step(StepKind::Quaternion, numbersOf(rest.orientation)));
    stack.steps.push_back(step(StepKind::Scale, {rest.scale, 0}));
    return stack;
}

void addStacks(const NodeTree& tree, ModelData& model) {
    std::map<std::uint32_t, std::vector<AnimationChannel*>> channelsOfNode;
    for (Animation& animation : model.animations)
        for (AnimationChannel& channel : animation.channels)
            if (channel.target == ChannelTarget::Step) channelsOfNode[channel.node].push_back(&channel);

    for (const auto& [node, channels] : channelsOfNode) {
        const NodeTransform::Factors rest = tree.nodes()[node].transform.rest();
        const bool hasCounterScale =
            glm::distance(rest.counterScale, glm::dvec3(1)) > 1e-5 ||
            std::ranges::any_of(channels, [](const AnimationChannel* each) { return each->index == CounterScaleStep; });
        for (AnimationChannel* channel : channels)
            if (!hasCounterScale && channel->index > CounterScaleStep) --channel->index;
        model.nodes[node].stack = static_cast<std::uint32_t>(model.stacks.size());
        model.stacks.push_back(makeStack(rest, hasCounterScale));
    }
}

} // namespace

void addAnimations(const Document& document, const NodeTree& tree, std::span<const MeshUse> meshes, ModelData& model) {
    const TakeReader takes(document);
    std::vector<std::optional<Animation>> animations(takes.count());
    parallelFor(takes.count(), [&](std::size_t i) {
        const Take take = takes.read(i);
        if (take.properties.empty()) return;
        document.budget().spend(tree.nodes().size(), 64);
        ChannelMaker maker(take, tree, document.budget());
        for (std::uint32_t node = 0; node < tree.nodes().size(); ++node) {
            document.context().stopIfCancelled();
            maker.addNode(node);
        }
        for (const MeshUse& mesh : meshes) maker.addMesh(mesh);
        if (maker.isKeyed) animations[i] = Animation{take.name, take.begin, take.end, std::move(maker.channels)};
    });
    for (std::optional<Animation>& animation : animations)
        if (animation) model.animations.push_back(std::move(*animation));
    addStacks(tree, model);
}

} // namespace sheaf::fbx
