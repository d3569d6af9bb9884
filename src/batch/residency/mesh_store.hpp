#pragma once

#include "batch/residency/gpu_mesh.hpp"

#include <set>

namespace sheaf {

/// One GPU copy for each mesh that is in use.
class MeshStore {
public:
    using Pools = std::set<const GeometryPool*>;

    MeshStore(IRenderer& renderer, RevisionClock& clock) : storage_{renderer, clock} {}

    std::shared_ptr<GpuMesh> acquire(const std::shared_ptr<const Mesh>& mesh, bool wideLines) {
        return copies_.acquire({mesh.get(), wideLines}, storage_, mesh, wideLines);
    }
    [[nodiscard]] SampledTexture deformerTable() { return storage_.deformerTable.upload(); }
    [[nodiscard]] SampledTexture edgeTable() { return storage_.edges.table.upload(); }

    /// Whether every mesh still has the triangles that the device has.
    [[nodiscard]] bool isCurrent() const { return storage_.stale.isEmpty(); }
    /// Brings every copy up to date with its mesh, and fits the buffers to them.
    void refresh();
    /// The pools that are mostly gaps.
    [[nodiscard]] Pools findSparsePools() const;
    /// Moves the meshes of those pools together, and trims the deformer table. Refresh afterwards.
    void compact(const Pools& sparse);

private:
    MeshStorage storage_;
    SharedCache<std::pair<const Mesh*, bool>, GpuMesh> copies_;
};

} // namespace sheaf
