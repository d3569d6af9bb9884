#pragma once

#include <sheaf/resource/geometry_object.hpp>

#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace sheaf {

/// The boxes around the triangles of a scene's geometry objects, by the objects' slots. It hears when their meshes
/// change.
class ObjectBounds final : private IChangeListener {
public:
    struct Boxes {
        /// Empty for a part without triangles.
        std::vector<Bounds> parts;
        Bounds all;
    };

    ObjectBounds() = default;
    ObjectBounds(const ObjectBounds&) = delete;
    ObjectBounds& operator=(const ObjectBounds&) = delete;
    ~ObjectBounds();

    /// Measured at the first call.
    const Boxes& of(std::uint32_t object, const GeometryObject& geometry);
    /// The same for one that has been measured.
    [[nodiscard]] const Boxes& known(std::uint32_t object) const { return entries_[object]->boxes; }
    /// It need not be known.
    void forget(std::uint32_t object);
    /// Forgets the objects with a mesh that has changed, and returns them.
    [[nodiscard]] std::vector<std::uint32_t> forgetChanged();

private:
    struct Entry {
        Boxes boxes;
        std::vector<std::shared_ptr<const Mesh>> meshes;
    };

    void resourceChanged(const IResource& mesh) override;

    std::vector<std::optional<Entry>> entries_;
    /// The objects that use each mesh that it listens to.
    std::unordered_map<const IResource*, std::unordered_set<std::uint32_t>> users_;
    /// Two threads may each change a mesh.
    std::mutex changedMutex_;
    std::unordered_set<const IResource*> changed_;
};

} // namespace sheaf
