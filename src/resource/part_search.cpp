#include "resource/part_search.hpp"

#include "geometry/pose_bounds.hpp"

#include <sheaf/core/parallel.hpp>

#include <atomic>
#include <list>

namespace sheaf {

/// What searches have made from one mesh. It reads the mesh's arrays in the background, so it goes before they do.
struct MeshSearches {
    /// The first index of a part, and how many it has.
    using Range = std::pair<const std::uint32_t*, std::size_t>;

    /// The hierarchy of one part at rest.
    class Rest {
    public:
        ~Rest() { isCancelled_ = true; }

        /// Null while it is not there. It is begun only after `scansFirst` calls.
        const PrimitiveTree* tree(const PrimitiveList& primitives, PartSearch::Building building, int scansFirst) {
            // About a millisecond's work.
            constexpr std::uint32_t fewestInBackground = 4096;
            const bool waits = building == PartSearch::Building::Now || primitives.size() < fewestInBackground;
            // A single click does not repay a large hierarchy.
            if (!waits) scansFirst = std::max(scansFirst, 1);
            if (!task_ && !tree_ && scans_ < scansFirst) {
                ++scans_;
                return nullptr;
            }
            if (!waits && !isDoneInBackground(primitives)) return nullptr;
            // This waits for a task that has started. One that failed, or stayed with a fork's parent, leaves no tree.
            task_.reset();
            if (!tree_) tree_.emplace(primitives);
            return &*tree_;
        }

    private:
        bool isDoneInBackground(const PrimitiveList& primitives) {
            if (task_) return task_->isDone();
            if (tree_) return true;
            task_.emplace([this, primitives] { tree_.emplace(primitives, [this] { return isCancelled_.load(); }); });
            return false;
        }

        std::optional<PrimitiveTree> tree_;
        int scans_ = 0;
        std::atomic<bool> isCancelled_ = false;
        /// Last, so that it ends before what it uses.
        std::optional<Task> task_;
    };

    struct Posed {
        std::vector<glm::mat4x3> joints;
        std::vector<float> morphWeights;
        std::vector<glm::vec3> positions;
        std::map<Range, PrimitiveTree> trees;
    };

    std::shared_ptr<Posed> poseFor(const MeshData& mesh, const Deformation& deformation) {
        constexpr std::size_t mostPoses = 4;
        const auto& [joints, weights] = deformation;
        const auto known = std::ranges::find_if(poses, [&](const std::shared_ptr<Posed>& pose) {
            return std::ranges::equal(pose->joints, deformation.joints) &&
                   std::ranges::equal(pose->morphWeights, deformation.morphWeights);
        });
        if (known != poses.end()) {
            poses.splice(poses.begin(), poses, known);
        } else {
            if (poses.size() == mostPoses) poses.pop_back();
            poses.push_front(std::make_shared<Posed>(Posed{{joints.begin(), joints.end()},
                                                           {weights.begin(), weights.end()},
                                                           deformedPositions(mesh, deformation)}));
        }
        return poses.front();
    }

    /// How many searches go through all primitives of a part before it gets a hierarchy.
    int scansFirst = 0;
    std::map<Range, Rest> parts;
    /// The latest first.
    std::list<std::shared_ptr<Posed>> poses;
    std::optional<PoseBounds> poseBounds;
};

MeshSearches& PartSearch::searchesOf(const Mesh& mesh) {
    if (!mesh.searches_) mesh.searches_ = std::make_shared<MeshSearches>();
    return *mesh.searches_;
}

void PartSearch::forget(Mesh& mesh) {
    if (!mesh.searches_) return;
    mesh.searches_ = std::make_shared<MeshSearches>();
    // It may change in every frame. A hierarchy costs about as much as this many searches without one.
    mesh.searches_->scansFirst = 24;
}

PartSearch::PartSearch(const MeshPart& part, const Deformation& deformation, Building building)
    : mesh_(part.mesh->data()), primitives_{mesh_.positions, part.indices(), cornerCount(mesh_.primitive)} {
    constexpr std::uint32_t fewestForTree = 16;
    // Rays pass points by, and the device tells a pick which one it drew. So no cloud pays for a hierarchy.
    const bool needsTree = primitives_.size() >= fewestForTree && mesh_.primitive != Primitive::Points;
    const bool bends = isDeformable(mesh_) && !(deformation.joints.empty() && deformation.morphWeights.empty());
    if (!needsTree && !bends) return;

    const std::scoped_lock lock(part.mesh->searching_);
    MeshSearches& searches = searchesOf(*part.mesh);
    const MeshSearches::Range range(primitives_.indices.data(), primitives_.indices.size());
    if (needsTree) tree_ = searches.parts[range].tree(primitives_, building, searches.scansFirst);
    if (!bends) return;

    const std::shared_ptr<MeshSearches::Posed> pose = searches.poseFor(mesh_, deformation);
    pose_ = pose;
    primitives_.positions = pose->positions;
    if (!tree_) return;
    const auto [entry, isNew] = pose->trees.try_emplace(range, *tree_);
    if (isNew) entry->second.fit(primitives_);
    tree_ = &entry->second;
}

Bounds PartSearch::boundsInPose(const Mesh& mesh, const Deformation& deformation) {
    const std::scoped_lock lock(mesh.searching_);
    std::optional<PoseBounds>& bounds = searchesOf(mesh).poseBounds;
    if (!bounds) bounds.emplace(mesh.data());
    const Box4 box = bounds->box(deformation, 0);
    const glm::dvec3 low = toVec3(box.low), high = toVec3(box.high);
    // Vertices are rounded in another way than the box.
    const double margin = 1e-5 * (glm::length(low) + glm::length(high));
    return box.isEmpty() || !std::isfinite(margin) ? Bounds() : Bounds{low - margin, high + margin};
}

MeshPoint PartSearch::pointOn(std::uint32_t primitive, const glm::dvec3& weights) const {
    const auto indicesBefore = static_cast<std::uint32_t>(primitives_.indices.data() - mesh_.indices.data());
    MeshPoint point{.kind = mesh_.primitive,
                    .index = indicesBefore / primitives_.cornersEach + primitive,
                    .vertices = primitives_.verticesOf(primitive),
                    .barycentrics = weights};
    if (!mesh_.uvs[0].empty()) point.uv = point.interpolate(mesh_.uvs[0]);
    return point;
}

} // namespace sheaf
