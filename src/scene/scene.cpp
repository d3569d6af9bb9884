#include "scene/scene_state.hpp"

namespace sheaf {

Scene::Scene() : state_(std::make_unique<State>()) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

NodeId Scene::addEmpty(const NodeSetup& setup) {
    return state_->addNode(setup, {});
}

void Scene::remove(NodeId node) {
    state_->removeTree(state_->slotOf(node));
}

bool Scene::contains(NodeId node) const {
    return state_->contains(node);
}

NodeId Scene::nodeWithId(std::uint32_t id) const {
    return id < state_->links.size() && contains(state_->idAt(id)) ? state_->idAt(id) : NodeId();
}

std::size_t Scene::nodeCount() const {
    return state_->links.size() - 1 - state_->freeSlots.size();
}

const std::string& Scene::name(NodeId node) const {
    return state_->names[state_->slotOf(node)];
}

void Scene::setName(NodeId node, std::string name) {
    state_->names[state_->slotOf(node)] = std::move(name);
}

NodeId Scene::parent(NodeId node) const {
    return state_->idAt(state_->links[state_->slotOf(node)].parent);
}

void Scene::setParent(NodeId node, NodeId parent, bool keepWorld) {
    const std::uint32_t slot = state_->slotOf(node), newParent = state_->slotOrRoot(parent);
    // A node with no children can go under no other than itself, however deep the tree is.
    const bool isLeaf = state_->links[slot].firstChild == 0;
    for (std::uint32_t above = newParent; above != 0; above = isLeaf ? 0 : state_->links[above].parent)
        if (above == slot) fail(ErrorCode::InvalidArgument, "node \"", name(node), "\" cannot go under itself");
    if (keepWorld) setTransform(node, state_->world(newParent).inverse() * state_->world(slot));
    state_->unlink(slot);
    state_->link(slot, newParent);
}

Transform Scene::transform(NodeId node) const {
    return state_->locals[state_->slotOf(node)];
}

Pose Scene::pose(NodeId node) const {
    const Transform& local = state_->locals[state_->slotOf(node)];
    const State::Details& details = state_->details[node.index];
    const Pose given{local.translation, details.rotation, details.scale};
    return Transform(given).basis == local.basis ? given : local.pose();
}

Transform Scene::worldTransform(NodeId node) const {
    return state_->world(state_->slotOf(node));
}

void Scene::setTransform(NodeId node, const Transform& transform) {
    state_->locals[state_->slotOf(node)] = {transform};
    state_->note(node.index, ChangeLog::Moved);
}

void Scene::setPose(NodeId node, const Pose& pose) {
    setTransform(node, pose);
    state_->details[node.index].rotation = pose.rotation;
    state_->details[node.index].scale = pose.scale;
}

void Scene::setPosition(NodeId node, const glm::dvec3& position) {
    state_->locals[state_->slotOf(node)].translation = position;
    state_->note(node.index, ChangeLog::Moved);
}

void Scene::setRotation(NodeId node, const glm::quat& rotation) {
    const Pose old = pose(node);
    setPose(node, {old.position, rotation, old.scale});
}

void Scene::setScale(NodeId node, const glm::vec3& scale) {
    const Pose old = pose(node);
    setPose(node, {old.position, old.rotation, scale});
}

void Scene::setTarget(NodeId node, NodeId target) {
    if (kind(node) != NodeKind::Light && kind(node) != NodeKind::Camera)
        fail(ErrorCode::InvalidArgument, "node \"", name(node), "\" is no light or camera, so it cannot aim");
    state_->details[node.index].target = state_->idAt(state_->slotOrRoot(target));
}

} // namespace sheaf
