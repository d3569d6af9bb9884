#pragma once

#include "batch/parts/occluder.hpp"
#include "batch/parts/point_size.hpp"
#include "batch/parts/shared_stores.hpp"
#include "batch/storage/worklist.hpp"
#include "core/slot_map.hpp"

#include <sheaf/batch/instance.hpp>

#include <map>

namespace sheaf {

/// What a frame reads about a part, kept small and apart from the rest.
struct alignas(32) PartInfo {
    enum Trait : unsigned {
        MovesVertices = 1,
        CastsShadow = 2,
        /// It hides all that is behind it.
        Occludes = 4,
        /// It draws nothing outside its sphere, so an occluder can hide it.
        CanBeHidden = 8,
        TurnsToCamera = 16,
        IsLit = 32,
    };

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
    void setGroup(const Group& chosen) { group = chosen.index() & ((1U << 29) - 1); }

    /// Its bounding sphere, in the mesh's coordinates.
    glm::vec3 center{0};
    float radius = 0;
    /// At full detail.
    std::uint32_t group : 29 = 0;
    std::uint32_t queue : 3 = 0;
    /// The material's first entry in the material table.
    std::uint32_t materialEntry : 24 = 0;
    std::uint32_t traits : 8 = 0;
    /// Negative for a part with nothing to draw.
    float squaredDrawDistance = -1;
    /// Of its first level of detail, as a share of its radius.
    float finestError = std::numeric_limits<float>::infinity();
};

/// What a pass reads about a part that is made of points.
struct PointCloud {
    /// Null if it has none on the device.
    const PointTree* tree = nullptr;
    /// Where the tree's indices start in the pool.
    std::uint32_t firstIndex = 0;
    PointSize size;
    /// Whether a sample of its points may stand in for it until it has a tree.
    bool mayBeSampled = false;
};

/// A manager's parts. An instance that overrides the material gets a hidden part, shared by all that do the same.
class PartTable {
public:
    explicit PartTable(SharedStores& stores) : stores_(stores) {}
    PartTable(const PartTable&) = delete;
    PartTable& operator=(const PartTable&) = delete;

    PartId add(const MeshPart& part);
    /// The part must have no instances.
    void remove(PartId part);
    [[nodiscard]] std::size_t size() const { return parts_.size() - overrides_.size(); }

    /// Counts an instance of `part` drawn with `material`, and returns the index of the part that draws it.
    std::uint32_t retain(PartId part, const std::shared_ptr<Material>& material);
    void release(std::uint32_t index);
    /// The part that the user added, for the index of that part or of an override of it.
    [[nodiscard]] PartId original(std::uint32_t index) const;
    /// Visits the index of a part, and those of its overrides.
    template <class Visit>
    void forPartAndOverrides(PartId part, const Visit& visit) const {
        static_cast<void>(parts_[part]);
        visit(part.index);
        const auto last = overrides_.lower_bound({part.index + 1, nullptr});
        for (auto entry = overrides_.lower_bound({part.index, nullptr}); entry != last; ++entry)
            visit(entry->second.index);
    }

    /// Takes in changed resources, and as many new parts as the budget allows. `waitsForShaders` is as in `Viewpoint`.
    void refresh(UploadBudget& budget, bool waitsForShaders);
    /// Moves the making of levels of detail and triangle orders on, once a frame. With `waits`, by a whole step. In
    /// part_details.cpp.
    void refreshDetails(UploadBudget& budget, bool wantsLevels, bool waits);
    /// Gives clouds their trees now. One that keeps changing gets its own only with `evenIfChanging`. In
    /// part_points.cpp.
    void finishClouds(bool evenIfChanging);
    void nextFrame() {
        ++frame_;
        hasListsInUse_ = false;
    }
    /// Whether every part is drawn as its resources are.
    [[nodiscard]] bool isCurrent() const { return changed_.isEmpty() && compiling_.isEmpty(); }
    [[nodiscard]] bool hasAllDetails(bool wantsLevels) const {
        return wantingOrder_.isEmpty() && wantingTree_.isEmpty() && (!wantsLevels || wantingLevels_.isEmpty());
    }
    /// Whether a cloud is still without the tree that it will get.
    [[nodiscard]] bool awaitsClouds() const { return !wantingTree_.isEmpty(); }
    /// Whether any part has ever had clusters.
    [[nodiscard]] bool hasClusters() const { return hasClusters_; }
    /// The largest size that the points of any part have ever had. Unset if none has had points.
    [[nodiscard]] const std::optional<PointSize>& largestPoint() const { return largestPoint_; }
    [[nodiscard]] PointCloud cloud(std::uint32_t index) const;

    [[nodiscard]] const PartInfo& info(std::uint32_t index) const { return infos_[index]; }
    /// The coarsest group of a part with levels whose error, as a share of its radius, is below `allowed`.
    [[nodiscard]] std::uint32_t groupFor(std::uint32_t index, float allowed) const {
        const LevelTable& table = levelTables_[index];
        std::uint32_t level = 0;
#pragma GCC unroll 1
        for (const float error : table.errors) level += error < allowed;
        return table.groups[level];
    }
    /// Made when it is first needed.
    [[nodiscard]] const Occluder& occluder(std::uint32_t index);
    /// The centre and radius of a part when it is bent.
    [[nodiscard]] glm::vec4 sphere(std::uint32_t index, const Deformation& deformation) const;
    [[nodiscard]] bool has(Queue queue) const { return partsInQueue_[static_cast<int>(queue)] > 0; }
    [[nodiscard]] bool canAllBeHidden() const { return partsNeverHidden_ == 0; }
    /// Differs after anything that may give the part another shadow.
    [[nodiscard]] std::uint32_t shapeStamp(std::uint32_t index) const { return shapeStamps_[index]; }
    /// Differs after any part, mesh or material may have changed.
    [[nodiscard]] std::uint64_t revision() const {
        return lastShapeStamp_ + stores_.clock.now() + stores_.materials.lookRevision();
    }
    /// Indices are below this.
    [[nodiscard]] std::uint32_t indexLimit() const { return parts_.slotCount(); }
    /// Whether the index has a part, all of which is on the device.
    [[nodiscard]] bool isDrawn(std::uint32_t index) const { return parts_.inUse(index) && parts_.at(index).group; }
    /// The revision of its material that it is drawn with.
    [[nodiscard]] std::uint64_t filedRevision(std::uint32_t index) const { return parts_.at(index).materialRevision; }
    [[nodiscard]] const MeshPart& source(std::uint32_t index) const { return parts_.at(index).source; }
    [[nodiscard]] const GpuMaterial& material(std::uint32_t index) const { return *parts_.at(index).material; }
    [[nodiscard]] const GpuMesh& mesh(std::uint32_t index) const { return *parts_.at(index).mesh; }
    /// Visits each part whose bounding sphere has changed since the last call.
    template <class Visit>
    void takeResized(const Visit& visit) {
        resized_.takeAll(visit);
    }

private:
    /// One level of detail.
    struct Level {
        Watched<GpuMesh> mesh;
        std::shared_ptr<Group> group;
        std::uint64_t placement = 0;
    };
    /// What a frame reads about a part's levels. Errors past the last level are infinite.
    struct LevelTable {
        static constexpr std::size_t mostLevels = 12;

        std::array<float, mostLevels> errors;
        std::array<std::uint32_t, mostLevels + 1> groups;
    };
    /// What a part has only if it is made of points.
    struct Points {
        PointSize size;
        std::shared_ptr<PointOrder> order;
        /// Whether its mesh and material suit a tree.
        bool wantsTree = false;
        /// Whether its mesh has changed again before it had rested.
        bool isChanging = false;
        /// Whether it takes the place of a large cloud that has been seen, and so must not thin out for a while.
        bool replacesCloud = false;
    };
    struct Part {
        MeshPart source;
        Watched<GpuMaterial> material;
        Watched<GpuMesh> mesh;
        std::shared_ptr<Group> group;
        /// The revisions that `group` was found for.
        std::uint64_t materialRevision = 0, bindingRevision = 0, meshRevision = 0, meshPlacement = 0;
        /// While the part waits for shaders: what it will be drawn with.
        std::shared_ptr<CompiledTechnique> nextTechnique;
        std::shared_ptr<GpuMesh> nextMesh;
        /// Of an override: its instances.
        std::uint32_t users = 0;
        PartId overrides;
        std::unique_ptr<Occluder> occluder;
        std::shared_ptr<TriangleOrder> order;
        /// Drawn in place of `group`, which lists that were culled before may still name.
        std::shared_ptr<Group> orderedGroup;
        std::shared_ptr<DetailChain> chain;
        std::vector<Level> levels;
        std::unique_ptr<Points> points;
        /// The centre and radius of its vertices.
        std::pair<glm::vec3, float> vertexSphere;
        /// The first frame in which it may ask for `order` and `chain`.
        std::uint64_t restsUntil = 0;
    };

    /// Has the part at `index` looked at again when `copy` changes.
    template <class Copy>
    [[nodiscard]] Watched<Copy> watch(std::shared_ptr<Copy> copy, std::uint32_t index) {
        return {std::move(copy), [this, index] { changed_.add(index); }};
    }
    /// Adds a filed part to the totals, or with -1 takes it out.
    void count(std::uint32_t index, int sign);
    /// These return whether all that the part needs is on the device.
    bool follow(std::uint32_t index, UploadBudget& budget, bool waitsForShaders);
    bool upload(std::uint32_t index, UploadBudget& budget);
    /// The copy of its mesh that its material needs, which differs for wide lines.
    [[nodiscard]] std::shared_ptr<GpuMesh> meshFor(const Part& part);
    /// If only its material's features have changed, starts on the shaders for them and says whether those are not
    /// done.
    bool staysWhileCompiling(Part& part);
    [[nodiscard]] static bool hasMoved(const Part& part);
    [[nodiscard]] static bool isOutOfDate(const Part& part);
    void refile(std::uint32_t index);
    void resetDetails(std::uint32_t index, bool meshHasChanged);
    void resetPoints(std::uint32_t index, bool meshHasChanged);
    void followPointSize(Part& part);
    /// These return whether the part has all that it will get.
    bool advanceTree(std::uint32_t index, UploadBudget& budget, bool waits);
    bool advanceLevels(std::uint32_t index, UploadBudget& budget, bool waits);
    bool advanceOrder(std::uint32_t index, UploadBudget& budget, bool waits);
    /// Returns false if the budget ran out first.
    bool attachLevels(std::uint32_t index, std::span<const DetailLevel> levels, UploadBudget& budget);

    SharedStores& stores_;
    SlotMap<PartId, Part> parts_{"part"};
    std::vector<PartInfo> infos_;
    std::vector<LevelTable> levelTables_;
    std::vector<std::uint32_t> shapeStamps_;
    std::uint32_t lastShapeStamp_ = 0;
    /// Parts to look at again, and those of them that wait for shaders.
    Worklist changed_, compiling_;
    Worklist resized_, wantingLevels_, wantingOrder_, wantingTree_;
    std::uint64_t frame_ = 0;
    std::optional<std::uint64_t> detailsRefreshedIn_;
    std::map<std::pair<std::uint32_t, const Material*>, PartId> overrides_;
    /// Overrides that lost their last instance. They go a frame later, since per-frame instances bring them back.
    std::vector<PartId> idleOverrides_;
    std::array<int, static_cast<int>(Queue::Blended) + 1> partsInQueue_{};
    int partsNeverHidden_ = 0;
    bool hasClusters_ = false;
    std::optional<PointSize> largestPoint_;
    /// True from a frame's first cull on, whose list the later ones must leave valid.
    bool hasListsInUse_ = false;
};

} // namespace sheaf
