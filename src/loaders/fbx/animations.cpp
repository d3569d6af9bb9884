#include "loaders/fbx/animations.hpp"

#include "loaders/fbx/animation/sampling.hpp"
#include "loaders/fbx/animation/take_reader.hpp"

// Layers, Euler angles and pivots are worked out here, once. What plays is a translation, a quaternion and a scale with
// linear keys, as from glTF, which is several times cheaper in each frame and blends well with other animations.
namespace sheaf::fbx {
namespace {

/// The steps of a node's stack. Most nodes need no counter scale, and the two after it then move up.
enum Step : std::uint32_t { PositionStep, CounterScaleStep, OrientationStep, ScaleStep };

/// Makes the channels of one node in one take.
class ChannelMaker {
public:
    ChannelMaker(const Take& take, ExpansionBudget& budget) : take_(take), budget_(budget) {}

    void addTransform(std::uint32_t index, const NodeTree& tree) {
        const Node& node = tree.nodes()[index];
        const NodeTransform& own = node.transform;
        const Node* parent = node.parent && own.watchesParentScale() ? &tree.nodes()[*node.parent] : nullptr;
        const AnimatedProperty translation(take_, node.object, "Lcl Translation");
        const AnimatedProperty rotation(take_, node.object, "Lcl Rotation");
        const AnimatedProperty scale(take_, node.object, "Lcl Scaling");
        const AnimatedProperty parentScale(take_, parent ? parent->object : nullptr, "Lcl Scaling");
        const auto parentScaleAt = [&](double time) {
            return parent ? parentScale.scaleAt(time, parent->transform.restScale) : glm::dvec3(1);
        };

        const auto positionAt = [&](double time) {
            const glm::dvec3 pivot = own.pivot(translation.valueAt(time, own.restTranslation));
            if (!own.hasPivots()) return glm::dvec4(pivot, 0);
            return glm::dvec4(pivot + own.fromPivot(rotation.rotationAt(time, own), scale.scaleAt(time, own.restScale)),
                              0);
        };
        const auto counterScaleAt = [&](double time) { return glm::dvec4(own.counterScale(parentScaleAt(time)), 0); };
        const auto orientationAt = [&](double time) {
            return numbersOf(own.orientation(rotation.rotationAt(time, own)));
        };
        const auto scaleAt = [&](double time) {
            return glm::dvec4(own.scale(scale.scaleAt(time, own.restScale), parentScaleAt(time)), 0);
        };

        const NodeTransform::Factors rest = own.rest();
        const auto step = [&](Step which) { return AnimationChannel{index, ChannelTarget::Step, which}; };
        add(step(PositionStep), {positionAt, {rest.position, 0}, 3},
            own.hasPivots() ? Inputs{&translation, &rotation, &scale} : Inputs{&translation});
        add(step(CounterScaleStep), {counterScaleAt, {rest.counterScale, 0}, 3}, {&parentScale});
        add(step(OrientationStep), {orientationAt, numbersOf(rest.orientation), 4}, {&rotation});
        add(step(ScaleStep), {scaleAt, {rest.scale, 0}, 3}, {&scale, &parentScale});
    }

    void addVisibility(std::uint32_t index, const Node& node) {
        const Properties& properties = node.object->properties;
        if (!node.sharesSwitch || !properties.flag("Show", true)) return;
        const AnimatedProperty visibility(take_, node.object, "Visibility");
        const glm::dvec3 rest(properties.number("Visibility", 1));
        const auto asSwitch = [](const glm::dvec3& value) { return glm::dvec4(value.x > 0 ? 1 : 0, 0, 0, 0); };
        const auto switchAt = [&](double time) { return asSwitch(visibility.valueAt(time, rest)); };
        add({index, ChannelTarget::Visibility}, {switchAt, asSwitch(rest), 1}, {&visibility});
    }

    void addBlendShapes(const MeshUse& mesh) {
        budget_.spend(mesh.geometry->blendChannels.size(), sizeof(AnimatedProperty));
        std::uint32_t target = 0;
        for (const BlendChannel& channel : mesh.geometry->blendChannels) {
            const AnimatedProperty slider(take_, channel.owner, channel.property);
            for (std::size_t shape = 0; shape < channel.fullAt.size(); ++shape) {
                const auto weightFor = [&](double percent) {
                    return glm::dvec4(channel.weight(shape, percent), 0, 0, 0);
                };
                const auto weightAt = [&](double time) {
                    return weightFor(slider.valueAt(time, glm::dvec3(channel.restPercent)).x);
                };
                add({mesh.holder, ChannelTarget::MorphWeights, target++}, {weightAt, weightFor(channel.restPercent), 1},
                    {&slider});
            }
        }
    }

    /// Whether the take has a say in the node, be it only to keep it at rest.
    bool isKeyed = false;
    std::vector<AnimationChannel> channels;

private:
    using Inputs = std::vector<const AnimatedProperty*>;

    void add(AnimationChannel channel, const Motion& motion, const Inputs& inputs) {
        std::size_t layers = 0;
        std::vector<const KeyCurve*> curves;
        for (const AnimatedProperty* input : inputs) {
            layers += input->layerCount();
            std::ranges::copy(input->curves(), std::back_inserter(curves));
        }
        if (layers == 0) return;
        isKeyed = true;
        const std::vector<float> corners = cornersOf(curves, take_.begin, take_.end, budget_);
        budget_.spend(layers, corners.size()); // It bounds the time too.
        std::optional<Curve> curve = sample(motion, corners, budget_);
        if (!curve) return;
        channel.curve = std::move(*curve);
        channels.push_back(std::move(channel));
    }

    const Take& take_;
    ExpansionBudget& budget_;
};

/// None if the take has no keys for nodes or blend shapes, as the "Take 001" of many files has none.
std::optional<Animation> makeAnimation(const Take& take, const NodeTree& tree, std::span<const MeshUse> meshes,
                                       const Document& document) {
    if (take.properties.empty()) return {};
    const std::size_t nodes = tree.nodes().size();
    document.budget().spend(nodes + meshes.size(), sizeof(ChannelMaker));
    std::vector<ChannelMaker> makers(nodes + meshes.size(), {take, document.budget()});
    document.forEach(makers.size(), [&](std::size_t i) {
        if (i >= nodes) return makers[i].addBlendShapes(meshes[i - nodes]);
        const auto index = static_cast<std::uint32_t>(i);
        makers[i].addTransform(index, tree);
        makers[i].addVisibility(index, tree.nodes()[i]);
    });
    if (std::ranges::none_of(makers, &ChannelMaker::isKeyed)) return {};
    Animation animation{take.name, take.begin, take.end};
    for (ChannelMaker& maker : makers) std::ranges::move(maker.channels, std::back_inserter(animation.channels));
    return animation;
}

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
    for (const TakeSource& source : findTakes(document))
        if (auto animation = makeAnimation(readTake(source, document), tree, meshes, document))
            model.animations.push_back(std::move(*animation));
    addStacks(tree, model);
}

} // namespace sheaf::fbx
