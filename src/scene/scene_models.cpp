#include "scene/posing.hpp"

#include <algorithm>
#include <set>

// The part of Scene that turns models into nodes.
namespace sheaf {
namespace {

/// The objects of one copy of a model, made as its nodes ask for them.
class ModelObjects {
public:
    ModelObjects(Scene::State& state, ModelCopy& copy) : state_(state), copy_(copy) {
        copy.lights.resize(copy.model->data().lights.size());
        copy.cameras.resize(copy.model->data().cameras.size());
    }

    /// What the node shows, with none for what it lacks.
    std::array<ObjectId, 3> of(const ModelNode& node) {
        const ModelData& data = copy_.model->data();
        std::array<ObjectId, 3> objects;
        if (node.geometry) {
            const GeometryObject* geometry = &data.geometries[*node.geometry];
            ObjectId& id = state_.modelGeometry[geometry];
            if (!id) id = state_.objects.add({std::shared_ptr<const GeometryObject>(copy_.model, geometry)});
            objects[0] = id;
        }
        if (node.light) objects[1] = share(copy_.lights[*node.light], data.lights[*node.light]);
        if (node.camera) objects[2] = share(copy_.cameras[*node.camera], data.cameras[*node.camera]);
        return objects;
    }

private:
    ObjectId share(ObjectId& id, const SceneObject& value) { return id ? id : id = state_.objects.add({value}); }

    Scene::State& state_;
    ModelCopy& copy_;
};

void addDeformers(Scene::State& state, const std::shared_ptr<const Model>& model, std::span<const NodeId> nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const ModelNode& node = model->data().nodes[i];
        if (!node.skin && node.morphWeights.empty()) continue;
        state.setMorphWeights(nodes[i].index, node.morphWeights);
        if (!node.skin) continue;
        Deformer& deformer = *state.details[nodes[i].index].deformer;
        deformer.skin = {model, &model->data().skins[*node.skin]};
        for (const Joint& joint : deformer.skin->joints) deformer.joints.push_back(nodes[joint.node]);
    }
}

std::shared_ptr<PoseBlender> blenderOf(Scene::State& state, const std::shared_ptr<const Model>& model) {
    std::shared_ptr<PoseBlender> blender = state.blenders[model.get()].lock();
    if (!blender) state.blenders[model.get()] = blender = std::make_shared<PoseBlender>(model);
    return blender;
}

void addNodesOf(Scene::State& state, const std::shared_ptr<const Model>& model, NodeId root) {
    auto copy = std::make_unique<ModelCopy>();
    copy->model = model;
    copy->root = root.index;
    ModelObjects objects(state, *copy);
    std::vector<NodeId>& added = copy->nodes;
    added.reserve(model->data().nodes.size());
    std::vector<NodeId> extras;
    for (const ModelNode& node : model->data().nodes) {
        auto shown = objects.of(node);
        const auto end = std::remove(shown.begin(), shown.end(), ObjectId{});
        const NodeId parent = node.parent ? added[*node.parent] : root;
        added.push_back(state.addNode({node.name, parent, node.transform, node.flags}, shown.front()));
        // A node shows one object, so any others go on children.
        for (auto other = shown.begin() + 1; other < end; ++other)
            extras.push_back(state.addNode({node.name, added.back()}, *other));
    }
    addDeformers(state, model, added);
    added.insert(added.end(), extras.begin(), extras.end());
    if (!model->data().animations.empty()) copy->blender = blenderOf(state, model);
    state.details[root.index].copy = std::move(copy);
}

} // namespace

NodeId Scene::add(const std::shared_ptr<const Model>& model, const NodeSetup& setup) {
    if (!model) fail(ErrorCode::InvalidArgument, "cannot add a null model");
    const NodeId root = addEmpty(setup);
    if (setup.name.empty()) setName(root, model->data().name);
    addNodesOf(*state_, model, root);
    return root;
}

std::shared_ptr<const Model> Scene::modelOf(NodeId node) const {
    const auto& copy = state_->details[state_->slotOf(node)].copy;
    return copy ? copy->model : nullptr;
}

NodeId Scene::modelRoot(NodeId node) const {
    while (node && !modelOf(node)) node = parent(node);
    return node;
}

void Scene::replaceModel(NodeId root, const std::shared_ptr<const Model>& model) {
    if (!modelOf(root) || !model)
        fail(ErrorCode::InvalidArgument, "replacing needs the top node of a model, and another model");
    ModelCopy& old = *state_->details[root.index].copy;
    const std::vector<NodeId> oldNodes = old.nodes;
    std::vector<std::pair<std::string, Playback>> playing;
    playing.reserve(old.playing.size());
    for (const PlaybackId id : old.playing)
        playing.emplace_back(old.model->data().animations[state_->players[id].animation].name, playback(id));
    dropMaterialCopies(*state_, old);
    state_->dropModelCopy(root.index);
    addNodesOf(*state_, model, root);

    std::unordered_map<std::string, NodeId> byName;
    for (const NodeId node : state_->details[root.index].copy->nodes) byName.try_emplace(name(node), node);
    const std::set<NodeId> oldSet(oldNodes.begin(), oldNodes.end());
    for (const NodeId node : oldNodes) {
        if (!contains(node)) continue;
        const auto twin = byName.find(name(node));
        for (const NodeId child : children(node))
            if (!oldSet.contains(child)) setParent(child, twin != byName.end() ? twin->second : root);
    }
    for (const NodeId node : oldNodes)
        if (contains(node)) remove(node);

    const std::vector<Animation>& animations = model->data().animations;
    for (const auto& [animation, values] : playing)
        if (std::ranges::find(animations, animation, &Animation::name) != animations.end())
            play(root, animation, values);
}

} // namespace sheaf
