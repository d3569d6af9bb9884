#include "scene/node_index.hpp"

#include "resource/part_search.hpp"

namespace sheaf {

void NodeIndex::update() {
    for (const std::uint32_t object : objects_.forgetChanged())
        scene_.nodesOfObjects.forEach(object, [&](std::uint32_t slot) { log_->note(slot, ChangeLog::Moved); });
    if (log_->slots.empty()) return;
    followLog();

    // Far from the origin, floats could not tell the nodes apart.
    const Box4& all = hierarchy_.box();
    const glm::vec3 center = toVec3(all.center());
    if (all.isEmpty() || glm::length(center) <= 1024 * all.longestSide()) return;
    origin_ += center;
    log_->note(0, ChangeLog::Moved);
    followLog();
}

void NodeIndex::forgetDroppedObjects() {
    for (const ObjectId object : log_->droppedObjects) objects_.forget(object.index);
    log_->droppedObjects.clear();
}

NodeIndex::Member NodeIndex::member(std::uint32_t slot) const {
    const Scene::State::Details& node = scene_.details[slot];
    if (!node.deformer) return {places_[slot].world, {}, objects_.known(node.object.index).parts};
    const Bent& bent = bent_.at(slot);
    return {places_[slot].world, {bent.joints, node.deformer->morphWeights}, bent.parts};
}

void NodeIndex::followLog() {
    ++updates_;
    places_.resize(scene_.links.size());
    for (const std::uint32_t slot : log_->slots) {
        if (slot != 0 && !scene_.contains(scene_.idAt(slot))) {
            places_[slot].lastUpdate = updates_;
            bent_.erase(slot);
            hierarchy_.remove(slot);
        } else if (needsPlacing(slot) && !isUnderOneThatNeedsPlacing(slot)) {
            scene_.walk(slot, [&](std::uint32_t below, std::size_t) {
                place(below);
                return true;
            });
        }
    }
    log_->clear();

    // Joints may be anywhere in the tree, so poses wait until all nodes have their places.
    const auto hasMoved = [&](NodeId node) { return places_[node.index].lastUpdate == updates_; };
    for (auto& [slot, bent] : bent_)
        if (hasMoved(scene_.idAt(slot)) || std::ranges::any_of(scene_.details[slot].deformer->joints, hasMoved))
            pose(slot, bent);
    refit();
}

bool NodeIndex::needsPlacing(std::uint32_t slot) const {
    return (log_->changesOf(slot) & (ChangeLog::Moved | ChangeLog::Changed)) != 0;
}

bool NodeIndex::isUnderOneThatNeedsPlacing(std::uint32_t slot) const {
    while (slot != 0) {
        slot = scene_.links[slot].parent;
        if (needsPlacing(slot)) return true;
    }
    return false;
}

void NodeIndex::place(std::uint32_t slot) {
    if (slot == 0) return;
    const Scene::State::Details& node = scene_.details[slot];
    const Place& parent = places_[scene_.links[slot].parent];
    Place& own = places_[slot];
    multiply(parent.world, scene_.locals[slot], own.world);
    own.isShown = parent.isShown && node.flags.visible && own.world.isFinite();
    own.lastUpdate = updates_;

    const GeometryObject* geometry = own.isShown ? scene_.geometryAt(slot) : nullptr;
    if (geometry && node.deformer) {
        bent_.try_emplace(slot);
        return;
    }
    bent_.erase(slot);
    file(slot, geometry ? objects_.of(node.object.index, *geometry).all : Bounds());
}

void NodeIndex::pose(std::uint32_t slot, Bent& bent) {
    const Scene::State::Details& node = scene_.details[slot];
    const GeometryObject& geometry = *scene_.geometryAt(slot);
    const auto worldOf = [&](NodeId joint) { return scene_.contains(joint) ? &places_[joint.index].world : nullptr; };
    node.deformer->poseJoints(places_[slot].world, worldOf, bent.joints);

    bent.parts = objects_.of(node.object.index, geometry).parts;
    Bounds all;
    for (std::size_t i = 0; i < bent.parts.size(); ++i) {
        const Mesh& mesh = *geometry.parts[i].mesh;
        if (!bent.parts[i].empty() && isDeformable(mesh.data()))
            bent.parts[i] = PartSearch::boundsInPose(mesh, {bent.joints, node.deformer->morphWeights});
        all.include(bent.parts[i]);
    }
    file(slot, all);
}

void NodeIndex::file(std::uint32_t slot, const Bounds& local) {
    if (local.empty()) return hierarchy_.remove(slot);
    const Transform& world = places_[slot].world;
    const Bounds box = local.transformed({world.basis, world.translation - origin_});
    // More than rounding to floats can take away.
    const glm::dvec3 margin = glm::max(glm::abs(box.min), glm::abs(box.max)) * 0x1p-22;
    hierarchy_.set(slot, Box4{toFloat4(box.min - margin), toFloat4(box.max + margin)}.withinReach());
}

void NodeIndex::refit() {
    tree_.nodes.resize(hierarchy_.settle());
    hierarchy_.refit([&](int node, const std::array<Box4, 4>& boxes, const glm::ivec4& links) {
        for (int lane = 0; lane < 4; ++lane)
            tree_.nodes[node][lane] = {toVec3(boxes[lane].low), toVec3(boxes[lane].high), links[lane]};
    });
}

} // namespace sheaf
