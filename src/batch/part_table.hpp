#pragma once

#include "batch/gpu_library.hpp"
#include "batch/occluder.hpp"
#include "batch/worklist.hpp"
#include "core/slot_map.hpp"

#include <sheaf/batch/instance.hpp>

#include <map>

namespace sheaf {

/// What a frame reads about a part, kept small and apart from the rest.
struct alignas(32) PartInfo {
    enum Trait : unsigned { MovesVertices = 1, CastsShadow = 2, Occludes = 4, CanBeHidden = 8, TurnsToCamera = 16 };

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }

    glm::vec3 center{0};
    float radius = 0;
    std::uint32_t group = 0;
    std::uint32_t materialEntry : 24 = 0;
    std::uint32_t queue : 3 = 0;
    std::uint32_t traits : 5 = 0;
    /// Negative for a part with nothing to draw.
    float squaredDrawDistance = -1;
    /// Of its first level of detail, as a share of its radius.
    float finestError = std::numeric_limits<float>::infinity();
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
    /// Moves the making of levels of detail and triangle orders on, once a frame. With `waits`, by a whole step. In
    /// part_details.cpp.
    void refreshDetails(UploadBudget& budget, bool wantsLevels, bool waits);
    void nextFrame() { ++frame_; }
    [[nodiscard]] bool isUploaded() const { return seenRevision_.has_value(); }
    [[nodiscard]] bool hasAllDetails(bool wantsLevels) const {
        return wantingOrder_.isEmpty() && (!wantsLevels || wantingLevels_.isEmpty());
    }
    /// Whether any part has ever had clusters.
    [[nodiscard]] bool hasClusters() const { return hasClusters_; }

    [[nodiscard]] const PartInfo& info(std::uint32_t index) const { return infos_[index]; }
    /// The coarsest group of a part with levels whose error, as a share of its radius, is below `allowed`.
    [[nodiscard]] std::uint32_t groupFor(std::uint32_t index, float allowed) const {
        const Ladder& ladder = ladders_[index];
        std::uint32_t level = 0;
#pragma GCC unroll 1
        for (const float error : ladder.errors) level += error < allowed;
        return ladder.groups[level];
    }
    /// Made when it is first needed.
    [[nodiscard]] const Occluder& occluder(std::uint32_t index);
    /// The centre and radius of a part when it is bent.
    [[nodiscard]] glm::vec4 sphere(std::uint32_t index, const Deformation& deformation) const;
    [[nodiscard]] bool has(Queue queue) const { return (queues_ >> static_cast<int>(queue) & 1) != 0; }
    [[nodiscard]] bool canAllBeHidden() const { return canAllBeHidden_; }
    [[nodiscard]] std::uint64_t sphereRevision() const { return sphereRevision_; }
    /// The table's `sphereRevision` when the part's bounding sphere last changed.
    [[nodiscard]] std::uint64_t sphereRevision(std::uint32_t index) const { return parts_.at(index).sphereRevision; }

private:
    struct Level {
        std::shared_ptr<GpuMesh> mesh;
        std::shared_ptr<Group> group;
        std::uint64_t revision = 0;
    };
    /// What a frame reads about a part's levels. Errors past the last level are infinite.
    struct Ladder {
        static constexpr std::size_t mostLevels = 12;

        std::array<float, mostLevels> errors;
        std::array<std::uint32_t, mostLevels + 1> groups;
    };
    struct Part {
        MeshPart source;
        std::shared_ptr<GpuMaterial> material;
        std::shared_ptr<GpuMesh> mesh;
        std::shared_ptr<Group> group;
        /// The revisions that `group` was found for.
        std::uint64_t materialRevision = 0, meshRevision = 0;
        std::uint64_t sphereRevision = 0;
        /// Instances, and overrides.
        std::uint32_t users = 0;
        PartId overrides;
        std::unique_ptr<Occluder> occluder;
        std::shared_ptr<TriangleOrder> order;
        /// Drawn in place of `group`, which lists that were culled before may still name.
        std::shared_ptr<Group> orderedGroup;
        std::shared_ptr<DetailChain> chain;
        std::vector<Level> levels;
        /// The first frame in which it may ask for `order` and `chain`.
        std::uint64_t restsUntil = 0;
    };

    /// Returns whether all that the part needs is on the device.
    bool upload(Part& part, UploadBudget& budget);
    [[nodiscard]] static bool isOutOfDate(const Part& part);
    void refile(std::uint32_t index);
    void resetDetails(std::uint32_t index, bool meshHasChanged);
    /// These return whether the part has all that it will get.
    bool advanceLevels(std::uint32_t index, UploadBudget& budget, bool waits);
    bool advanceOrder(std::uint32_t index, UploadBudget& budget, bool waits);
    /// Returns false if the budget ran out first.
    bool attachLevels(std::uint32_t index, std::span<const DetailLevel> levels, UploadBudget& budget);

    GpuLibrary& library_;
    SlotMap<PartId, Part> parts_{"part"};
    std::vector<PartInfo> infos_;
    std::vector<Ladder> ladders_;
    Worklist wantingLevels_, wantingOrder_;
    std::uint64_t frame_ = 0;
    std::optional<std::uint64_t> detailsRefreshedIn_;
    std::map<std::pair<std::uint32_t, const Material*>, PartId> overrides_;
    /// Overrides that lost their last instance. They go a frame later, since per-frame instances bring them back.
    std::vector<PartId> idleOverrides_;
    /// Nothing while parts have come or gone since the last `refresh`, or are still being uploaded.
    std::optional<std::uint64_t> seenRevision_;
    unsigned queues_ = 0;
    bool canAllBeHidden_ = true, hasClusters_ = false;
    std::uint64_t sphereRevision_ = 0;
};

} // namespace sheaf
