#include "scene/scene_state.hpp"

// The part of Scene that deals with what nodes show.
namespace sheaf {
namespace {

void validate(const SceneObject& object) {
    const auto* drawable = std::get_if<std::shared_ptr<const Drawable>>(&object);
    if (drawable && !*drawable) fail(ErrorCode::InvalidArgument, "a drawable cannot be null");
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

} // namespace

NodeId Scene::add(const MeshPart& part, const NodeSetup& setup) {
    return addWithOwnObject(*state_, std::make_shared<const GeometryObject>(GeometryObject{setup.name, {part}}), setup);
}

NodeId Scene::add(const Light& light, const NodeSetup& setup) {
    return addWithOwnObject(*state_, light, setup);
}

NodeId Scene::add(const Lens& lens, const NodeSetup& setup) {
    return addWithOwnObject(*state_, lens, setup);
}

NodeId Scene::add(std::shared_ptr<const Drawable> drawable, const NodeSetup& setup) {
    return addWithOwnObject(*state_, std::move(drawable), setup);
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
    if (entry.value.index() == 0)
        state_->nodesOfObjects.forEach(object.index,
                                       [&](std::uint32_t slot) { state_->note(slot, ChangeLog::Changed); });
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
