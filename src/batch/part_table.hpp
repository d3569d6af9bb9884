#pragma once

#include "batch/gpu_library.hpp"
#include "core/slot_map.hpp"

#include <sheaf/batch/instance.hpp>

#include <map>

namespace sheaf {

/// What a frame reads about a part, kept small and apart from the rest.
struct PartInfo {
    glm::vec3 center{0};
    float radius = 0;
    std::uint32_t group = 0;
    std::uint32_t materialEntry = 0;
    float drawDistance = 0;
    Queue queue = Queue::Opaque;
    bool isEmpty = true;
    bool movesVertices = false;
    bool turnsToCamera = false;
    bool canCastShadow = true;
    /// The table's `sphereRevision` when the bounding sphere last changed.
    std::uint64_t sphereRevision = 0;
};

/// A manager's parts. An instance that overrides the material gets a hidden part, shared by all that do the same.
class PartTable {
public:
    explicit PartTable(GpuLibrary& library) : library_(library) {}

    PartId add(const MeshPart& part);
    /// The part must have no instances.
    void remove(PartId part);
    [[nodiscard]] std::size_t size() const { return parts_.size() - overrides_.size(); }

    /// Counts an instance of `part` drawn with `material`, and returns the index of the part that draws it.
    std::uint32_t retain(PartId part, const std::shared_ptr<Material>& material);
    void release(std::uint32_t index);
    /// The part that the user added, for the index of that part or of an override of it.
    [[nodiscard]] PartId original(std::uint32_t index) const;
    [[nodiscard]] bool hasInstances(PartId part) const { return parts_[part].users > 0; }

    /// Takes in changed resources, and as many new parts as the budget allows.
    void refresh(UploadBudget& budget);
    [[nodiscard]] bool isSettled() const { return seenRevision_.has_value(); }

    [[nodiscard]] const PartInfo& info(std::uint32_t index) const { return infos_[index]; }
    /// The centre and radius of a part when it is bent.
    [[nodiscard]] glm::vec4 sphere(std::uint32_t index, const Deformation& deformation) const;
    [[nodiscard]] bool has(Queue queue) const { return (queues_ >> static_cast<int>(queue) & 1) != 0; }
    [[nodiscard]] std::uint64_t sphereRevision() const { return sphereRevision_; }

private:
    struct Part {
        MeshPart source;
        std::shared_ptr<GpuMaterial> material;
        std::shared_ptr<GpuMesh> mesh;
        std::shared_ptr<Group> group;
        /// The revisions that `group` was found for.
        std::uint64_t materialRevision = 0, meshRevision = 0;
        /// Instances, and overrides.
        std::uint32_t users = 0;
        PartId overrides;
    };

    /// Returns whether all that the part needs is on the device.
    bool upload(Part& part, UploadBudget& budget);
    void refile(Part& part, PartInfo& info);

    GpuLibrary& library_;
    SlotMap<PartId, Part> parts_{"part"};
    std::vector<PartInfo> infos_;
    std::map<std::pair<std::uint32_t, const Material*>, PartId> overrides_;
    /// Overrides that lost their last instance. They go a frame later, since per-frame instances bring them back.
    std::vector<PartId> idleOverrides_;
    /// Nothing while parts have come or gone since the last `refresh`, or are still being uploaded.
    std::optional<std::uint64_t> seenRevision_;
    unsigned queues_ = 0;
    std::uint64_t sphereRevision_ = 0;
};

} // namespace sheaf
