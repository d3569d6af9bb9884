#include "scene/scene_state.hpp"

#include "scene/node_index.hpp"

namespace sheaf {

Scene::State::State() : links(1), locals(1), details(1), names(1), drivenByHand(1) {}

Scene::State::~State() {
    for (const auto& log : logs)
        if (log->goneScenes) log->goneScenes->add(this);
}

std::shared_ptr<ChangeLog> Scene::State::openLog(std::shared_ptr<GoneScenes> goneScenes) const {
    auto log = std::make_shared<ChangeLog>();
    log->goneScenes = std::move(goneScenes);
    log->note(0, ChangeLog::Changed);
    const std::scoped_lock lock(logsMutex);
    std::erase_if(logs, [](const auto& other) { return other->closed.load(); });
    return logs.emplace_back(std::move(log));
}

const NodeIndex& Scene::State::currentIndex() const {
    const std::scoped_lock lock(indexMutex);
    // One that an error leaves half changed is dropped.
    std::unique_ptr<NodeIndex> index = nodeIndex ? std::move(nodeIndex) : std::make_unique<NodeIndex>(*this);
    index->update();
    nodeIndex = std::move(index);
    return *nodeIndex;
}

const GeometryObject* Scene::State::geometryAt(std::uint32_t slot) const {
    const ObjectId object = details[slot].object;
    const auto* geometry = object ? std::get_if<0>(&objects.at(object.index).value) : nullptr;
    return geometry ? geometry->get() : nullptr;
}

Transform Scene::State::world(std::uint32_t slot) const {
    Transform result = locals[slot];
    for (slot = links[slot].parent; slot != 0; slot = links[slot].parent) result = locals[slot] * result;
    return result;
}

bool Scene::State::isShown(std::uint32_t slot) const {
    while (slot != 0 && details[slot].flags.visible) slot = links[slot].parent;
    return slot == 0;
}

Transform Scene::State::aimed(std::uint32_t slot) const {
    const NodeId target = details[slot].target;
    if (!contains(target)) return world(slot);
    return Transform::lookingAt(world(slot).translation, world(target.index).translation);
}

void Scene::State::collectLights(std::vector<PlacedLight>& lights) const {
    lights.clear();
    for (const NodeId node : lightNodes.nodes) {
        if (!contains(node)) continue;
        const std::uint32_t slot = node.index;
        const Transform place = aimed(slot);
        const auto& light = std::get<Light>(objects.at(details[slot].object.index).value);
        const bool hasDirection = place.basis[2] != glm::vec3(0);
        if (!isShown(slot) || !place.isFinite() || (!hasDirection && light.type != LightType::Point)) continue;
        PlacedLight& placed = lights.emplace_back(PlacedLight{light, place.translation, glm::vec3(0)});
        if (hasDirection) placed.direction = -glm::normalize(glm::dvec3(place.basis[2]));
        // A node that is sheared or squashed flat still gives an `up` that is square to the direction.
        placed.up = Transform::lookingAt(glm::dvec3(0), placed.direction, place.basis[1]).basis[1];
    }
}

void Scene::State::collectDrawables(std::vector<PlacedDrawable>& drawables) const {
    drawables.clear();
    for (const NodeId node : drawableNodes.nodes) {
        if (!contains(node) || !isShown(node.index)) continue;
        const SceneObject& object = objects.at(details[node.index].object.index).value;
        PlacedDrawable placed{std::get<std::shared_ptr<const Drawable>>(object), world(node.index)};
        std::optional<std::uint32_t> layers;
        for (std::uint32_t slot = node.index; slot != 0; slot = links[slot].parent) {
            const NodeStyle* style = details[slot].style.get();
            if (!style) continue;
            placed.tint *= style->tint;
            if (!layers) layers = style->layers;
        }
        placed.layers = layers.value_or(placed.layers);
        if (placed.transform.isFinite()) drawables.push_back(std::move(placed));
    }
}

Scene::State::NodeList* Scene::State::listFor(ObjectId object) {
    if (!object) return nullptr;
    const SceneObject& value = objects[object].value;
    if (std::holds_alternative<Light>(value)) return &lightNodes;
    return std::holds_alternative<std::shared_ptr<const Drawable>>(value) ? &drawableNodes : nullptr;
}

NodeId Scene::State::addNode(const NodeSetup& setup, ObjectId object) {
    const std::uint32_t parent = slotOrRoot(setup.parent);
    NodeList* list = listFor(object);
    if (freeSlots.empty()) {
        locals.resize(links.size() + 1);
        details.resize(links.size() + 1);
        names.resize(links.size() + 1);
        drivenByHand.resize(links.size() + 1);
        links.push_back({.generation = generationOfNewSlots});
        freeSlots.push_back(static_cast<std::uint32_t>(links.size() - 1));
    }
    const std::uint32_t slot = freeSlots.back();
    names[slot] = setup.name;
    details[slot] = {.object = object, .flags = setup.flags};
    freeSlots.pop_back();
    links[slot] = {.generation = links[slot].generation + 1};
    locals[slot] = {setup.transform};
    drivenByHand[slot] = false;
    link(slot, parent);
    if (object) nodesOfObjects.add(object.index, slot);
    if (list) list->nodes.push_back(idAt(slot));
    return idAt(slot);
}

void Scene::State::link(std::uint32_t slot, std::uint32_t parent) {
    std::uint32_t& first = links[parent].firstChild;
    if (first == 0) first = details[slot].previous = slot;
    const std::uint32_t last = std::exchange(details[first].previous, slot);
    details[slot].previous = last;
    links[last].next = slot;
    links[slot].next = first;
    links[slot].parent = parent;
    note(slot, ChangeLog::Changed);
}

void Scene::State::unlink(std::uint32_t slot) {
    const std::uint32_t next = links[slot].next, previous = details[slot].previous;
    links[previous].next = next;
    details[next].previous = previous;
    std::uint32_t& first = links[links[slot].parent].firstChild;
    if (first == slot) first = next == slot ? 0 : next;
}

void Scene::State::removeTree(std::uint32_t root) {
    unlink(root);
    walk(root, [&](std::uint32_t slot, std::size_t) {
        ++links[slot].generation;
        names[slot] = std::string();
        if (details[slot].copy) dropModelCopy(slot);
        if (const ObjectId object = std::exchange(details[slot], {}).object) {
            if (NodeList* list = listFor(object)) ++list->removed;
            nodesOfObjects.remove(object.index, slot);
            dropIfUnused(object);
        }
        freeSlots.push_back(slot);
        note(slot, ChangeLog::Changed);
        return true;
    });
    // Only now and then, so that removing each of many lights does not go through them all.
    for (NodeList* list : {&lightNodes, &drawableNodes}) {
        if (2 * list->removed <= list->nodes.size()) continue;
        std::erase_if(list->nodes, [&](NodeId node) { return !contains(node); });
        list->removed = 0;
    }
}

void Scene::State::setFlags(std::uint32_t slot, const NodeFlags& flags) {
    const NodeFlags old = std::exchange(details[slot].flags, flags);
    if (old != flags) note(slot, old.visible == flags.visible ? ChangeLog::Restyled : ChangeLog::Changed);
}

void Scene::State::setMorphWeights(std::uint32_t slot, std::span<const float> weights) {
    std::unique_ptr<Deformer>& deformer = details[slot].deformer;
    note(slot, deformer ? ChangeLog::Moved : ChangeLog::Changed);
    if (!deformer) deformer = std::make_unique<Deformer>();
    if (weights.data() != deformer->morphWeights.data()) deformer->morphWeights.assign(weights.begin(), weights.end());
    hasDeformers = true;
}

void Scene::State::dropModelCopy(std::uint32_t slot) {
    const std::unique_ptr<ModelCopy> copy = std::move(details[slot].copy);
    for (const PlaybackId playback : copy->playing) players.remove(playback);
    if (copy->blender.use_count() == 1) blenders.erase(copy->model.get());
}

void Scene::State::dropIfUnused(ObjectId object) {
    if (!nodesOfObjects.isEmpty(object.index) || objects[object].kept) return;
    noteDropped(object);
    objects.remove(object);
}

void Scene::State::noteDropped(ObjectId object) {
    const auto* geometry = std::get_if<0>(&objects[object].value);
    if (!geometry) return;
    if (const auto found = modelGeometry.find(geometry->get()); found != modelGeometry.end() && found->second == object)
        modelGeometry.erase(found);
    // Of all that a log holds, only this list could grow without end once its reader has gone.
    std::erase_if(logs, [](const auto& log) { return log->closed.load(); });
    for (const auto& log : logs) log->droppedObjects.push_back(object);
    if (nodeIndex) nodeIndex->forgetDroppedObjects();
}

} // namespace sheaf
