#include "scene/shown_geometry.hpp"

// The part of Scene that measures what is shown.
namespace sheaf {

Bounds Scene::bounds(NodeId root) const {
    Bounds all;
    std::unordered_map<const GeometryObject*, Bounds> known;
    forEachShown(*state_, state_->slotOrRoot(root), [&](auto slot, const GeometryObject& geometry, const auto& world) {
        const auto measure = [&] { return PosedVertices(*state_, slot, world).bounds(geometry); };
        if (state_->details[slot].deformer) return all.include(measure().transformed(world));
        const auto [entry, isNew] = known.try_emplace(&geometry);
        if (isNew) entry->second = measure();
        all.include(entry->second.transformed(world));
    });
    return all;
}

Bounds Scene::localBounds(NodeId node) const {
    const GeometryObject* geometry = state_->geometryAt(state_->slotOf(node));
    return geometry ? PosedVertices(*state_, node.index, state_->world(node.index)).bounds(*geometry) : Bounds();
}

std::size_t Scene::triangleCount(NodeId root) const {
    std::size_t count = 0;
    forEachShown(*state_, state_->slotOrRoot(root), [&](auto, const GeometryObject& geometry, const auto&) {
        for (const MeshPart& part : geometry.parts) count += part.triangleCount();
    });
    return count;
}

} // namespace sheaf
