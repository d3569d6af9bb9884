#include "scene/object_bounds.hpp"

namespace sheaf {

ObjectBounds::~ObjectBounds() {
    for (const auto& [mesh, objects] : users_) mesh->removeListener(*this);
}

const ObjectBounds::Boxes& ObjectBounds::of(std::uint32_t object, const GeometryObject& geometry) {
    if (object >= entries_.size()) entries_.resize(object + 1);
    if (entries_[object]) return known(object);

    Entry& entry = entries_[object].emplace();
    for (const MeshPart& part : geometry.parts) {
        entry.boxes.parts.push_back(part.triangleCount() > 0 ? part.bounds() : Bounds());
        entry.boxes.all.include(entry.boxes.parts.back());

        entry.meshes.push_back(part.mesh);
        const auto [users, isNew] = users_.try_emplace(part.mesh.get());
        if (isNew) part.mesh->addListener(*this);
        users->second.insert(object);
    }
    return entry.boxes;
}

void ObjectBounds::forget(std::uint32_t object) {
    if (object >= entries_.size() || !entries_[object]) return;
    for (const std::shared_ptr<const Mesh>& mesh : entries_[object]->meshes) {
        // Several parts may have one mesh.
        const auto users = users_.find(mesh.get());
        if (users == users_.end()) continue;
        users->second.erase(object);
        if (!users->second.empty()) continue;
        users_.erase(users);
        mesh->removeListener(*this);
        const std::scoped_lock lock(changedMutex_);
        changed_.erase(mesh.get());
    }
    entries_[object].reset();
}

std::vector<std::uint32_t> ObjectBounds::forgetChanged() {
    std::vector<std::uint32_t> objects;
    {
        const std::scoped_lock lock(changedMutex_);
        for (const IResource* mesh : changed_) {
            const std::unordered_set<std::uint32_t>& users = users_.at(mesh);
            objects.insert(objects.end(), users.begin(), users.end());
        }
    }
    // Forgetting the last user of a mesh takes that off the list.
    for (const std::uint32_t object : objects) forget(object);
    return objects;
}

void ObjectBounds::resourceChanged(const IResource& mesh) {
    const std::scoped_lock lock(changedMutex_);
    changed_.insert(&mesh);
}

} // namespace sheaf
