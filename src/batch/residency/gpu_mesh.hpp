#pragma once

#include "batch/residency/geometry_pool.hpp"
#include "batch/residency/gpu_copy.hpp"
#include "batch/residency/gpu_edges.hpp"
#include "batch/residency/vertex_deformers.hpp"
#include "batch/storage/shared_cache.hpp"
#include "batch/storage/table_texture.hpp"
#include "geometry/pose_bounds.hpp"

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf {

/// Where the copies of all meshes live.
struct MeshStorage {
    IRenderer& renderer;
    RevisionClock& clock;
    /// By their attributes, and whether they hold wide lines, or points.
    SharedCache<std::tuple<unsigned long, bool, bool>, GeometryPool> pools;
    /// What `VertexDeformers` lists, for all meshes.
    TableTexture deformerTable{renderer};
    RangeAllocator deformerEntries;
    StaleCopies stale;
    EdgeStorage edges{renderer};
};

/// Lines that bend stay one pixel wide, since a vertex cannot follow the other end of its line.
[[nodiscard]] inline bool canWiden(const MeshData& mesh) {
    return mesh.primitive == Primitive::Lines && !isDeformable(mesh);
}

/// A mesh's copy in a geometry pool. Watchers hear when it changes or moves.
class GpuMesh final : public GpuCopy {
public:
    /// With `wideLines`, each line becomes two triangles, which the vertex shader spreads out on the screen.
    GpuMesh(MeshStorage& storage, std::shared_ptr<const Mesh> mesh, bool wideLines);

    void refresh() override;
    /// Goes on with the first upload, and says whether that is complete.
    bool upload(UploadBudget& budget);
    /// Closing the gaps in a pool takes these three steps, each for all of its meshes: they give up their ranges, take
    /// new ones from the start of the pool, and upload again.
    void leavePlace();
    void takePlace();
    void sendToPlace();

    [[nodiscard]] const GeometryPool::Place& place() const { return place_; }
    [[nodiscard]] const std::shared_ptr<GeometryPool>& pool() const { return pool_; }
    [[nodiscard]] Topology topology() const;
    /// The part's indices within the pool.
    [[nodiscard]] DrawRange rangeOf(const MeshPart& part) const;
    /// The part's edges or faces. They are found when first asked for, and again after the mesh has changed.
    [[nodiscard]] const GpuEdges& edgesOf(const MeshPart& part, GpuEdges::Kind kind) const;
    /// Null unless the mesh can be deformed.
    [[nodiscard]] const PoseBounds* poseBounds() const { return poseBounds_.get(); }
    /// Differs after every change of the mesh, and is 0 until it has been uploaded.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The same, but also differs after a move.
    [[nodiscard]] std::uint64_t placement() const { return placement_; }
    /// Whether the alpha of its colours differs between vertices.
    [[nodiscard]] bool hasVaryingAlpha() const { return hasVaryingAlpha_; }

private:
    [[nodiscard]] bool isUploaded() const { return revision_ != 0; }
    [[nodiscard]] bool expandsLines() const { return wideLines_ && canWiden(mesh_->data()); }
    void reserve(const MeshData& data);
    /// Fills the mesh's entries of the deformer table, and returns the vertex attribute that finds them.
    std::vector<glm::uvec2> uploadDeformers(const MeshData& data);

    MeshStorage& storage_;
    std::shared_ptr<const Mesh> mesh_;
    bool wideLines_;
    std::shared_ptr<GeometryPool> pool_;
    GeometryPool::Place place_;
    RangeAllocator::Range deformerEntries_;
    std::unique_ptr<PoseBounds> poseBounds_;
    /// Where an upload stands that is not complete.
    struct Progress {
        std::vector<glm::uvec2> deformers;
        std::size_t done = 0;
    };
    std::unique_ptr<Progress> progress_;
    std::uint64_t revision_ = 0, placement_ = 0;
    bool hasVaryingAlpha_ = false;
    /// By a part's first index and its count of them.
    mutable std::map<std::tuple<std::uint32_t, std::uint32_t, GpuEdges::Kind>, GpuEdges> edges_;
};

} // namespace sheaf
