#include "scene/scene_state.hpp"

#include <algorithm>

// The part of Scene that deals with what nodes show.
namespace sheaf {
namespace {

void validate(const SceneObject& object) {
    const auto* geometry = std::get_if<0>(&object);
    if (!geometry) return;
    if (!*geometry) fail(ErrorCode::InvalidArgument, "a geometry object cannot be null");
    for (const MeshPart& part : (*geometry)->parts) part.validate();
}

NodeId addWithOwnObject(Scene::State& state, SceneObject object, const NodeSetup& setup) {
    validate(object);
    static_cast<void>(state.slotOrRoot(setup.parent));
    return state.addNode(setup, state.objects.add({std::move(object)}));
}

/// The objects of one copy of a model, made as its nodes ask for them.
class ModelObjects {
public:
    ModelObjects(Scene::State& state, const std::shared_ptr<const Model>& model)
        : state_(state), model_(model), lights_(model->data().lights.size()), cameras_(model->data().cameras.size()) {}

    /// What the node shows, with none for what it lacks.
    std::array<ObjectId, 3> of(const ModelNode& node) {
        const ModelData& data = model_->data();
        std::array<ObjectId, 3> objects;
        if (node.geometry) {
            const GeometryObject* geometry = &data.geometries[*node.geometry];
            ObjectId& id = state_.modelGeometry[geometry];
            if (!id) id = state_.objects.add({std::shared_ptr<const GeometryObject>(model_, geometry)});
            objects[0] = id;
        }
        if (node.light) objects[1] = share(lights_[*node.light], data.lights[*node.light]);
        if (node.camera) objects[2] = share(cameras_[*node.camera], data.cameras[*node.camera]);
        return objects;
    }

private:
    ObjectId share(ObjectId& id, const SceneObject& value) { return id ? id : id = state_.objects.add({value}); }

    Scene::State& state_;
    const std::shared_ptr<const Model>& model_;
    std::vector<ObjectId> lights_, cameras_;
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

} // namespace

NodeId Scene::add(const std::shared_ptr<const Model>& model, const NodeSetup& setup) {
    if (!model) fail(ErrorCode::InvalidArgument, "cannot add a null model");
    const NodeId root = addEmpty(setup);
    if (setup.name.empty()) setName(root, model->data().name);

    ModelObjects objects(*state_, model);
    std::vector<NodeId> added;
    added.reserve(model->data().nodes.size());
    for (const ModelNode& node : model->data().nodes) {
        auto shown = objects.of(node);
        const auto end = std::remove(shown.begin(), shown.end(), ObjectId{});
        const NodeId parent = node.parent ? added[*node.parent] : root;
        added.push_back(state_->addNode({node.name, parent, node.transform, node.flags}, shown.front()));
        // A node shows one object, so any others go on children.
        for (auto other = shown.begin() + 1; other < end; ++other) state_->addNode({node.name, added.back()}, *other);
    }
    addDeformers(*state_, model, added);
    if (!model->data().animations.empty())
        state_->details[root.index].rig = std::make_unique<Rig>(Rig{blenderOf(*state_, model), std::move(added)});
    return root;
}

NodeId Scene::add(const MeshPart& part, const NodeSetup& setup) {
    return addWithOwnObject(*state_, std::make_shared<const GeometryObject>(GeometryObject{setup.name, {part}}), setup);
}

NodeId Scene::add(const Light& light, const NodeSetup& setup) {
    return addWithOwnObject(*state_, light, setup);
}

NodeId Scene::add(const Lens& lens, const NodeSetup& setup) {
    return addWithOwnObject(*state_, lens, setup);
}

NodeId Scene::add(ObjectId object, const NodeSetup& setup) {
    if (!object) failStale("object");
    return state_->addNode(setup, object);
}

ObjectId Scene::addObject(SceneObject object) {
    validate(object);
    return state_->objects.add({.value = std::move(object), .kept = true});
}

ObjectId Scene::addObject(GeometryObject geometry) {
    return addObject(std::make_shared<const GeometryObject>(std::move(geometry)));
}

void Scene::setObject(ObjectId object, SceneObject value) {
    State::Object& entry = state_->objects[object];
    if (value.index() != entry.value.index())
        fail(ErrorCode::InvalidArgument, "an object can only be replaced by one of the same kind");
    validate(value);
    state_->noteDropped(object);
    entry.value = std::move(value);
    for (std::uint32_t slot = 1; entry.value.index() == 0 && slot < state_->details.size(); ++slot)
        if (state_->details[slot].object == object) state_->note(slot, ChangeLog::Changed);
}

void Scene::removeObject(ObjectId object) {
    state_->objects[object].kept = false;
    state_->dropIfUnused(object);
}

const SceneObject& Scene::object(ObjectId object) const {
    return state_->objects[object].value;
}

ObjectId Scene::objectOf(NodeId node) const {
    return state_->details[state_->slotOf(node)].object;
}

NodeKind Scene::kind(NodeId node) const {
    const ObjectId shown = objectOf(node);
    return shown ? static_cast<NodeKind>(1 + object(shown).index()) : NodeKind::Empty;
}

} // namespace sheaf
