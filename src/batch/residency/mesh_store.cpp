#include "batch/residency/mesh_store.hpp"

namespace sheaf {

void MeshStore::refresh() {
    storage_.stale.refreshAll();
    storage_.pools.forEach([](GeometryPool& pool) { pool.resizeBuffers(); });
}

MeshStore::Pools MeshStore::findSparsePools() const {
    Pools sparse;
    storage_.pools.forEach([&](const GeometryPool& pool) {
        const bool hasSparseDeformers = pool.attributes()[deformersAttribute] && storage_.deformerEntries.isSparse();
        if (pool.isSparse() || hasSparseDeformers) sparse.insert(&pool);
    });
    return sparse;
}

void MeshStore::compact(const Pools& sparse) {
    std::vector<GpuMesh*> moving;
    if (!sparse.empty()) {
        copies_.forEach([&](GpuMesh& mesh) {
            if (sparse.contains(mesh.pool().get())) moving.push_back(&mesh);
        });
    }
    for (GpuMesh* mesh : moving) mesh->leavePlace();
    for (GpuMesh* mesh : moving) mesh->takePlace();
    for (GpuMesh* mesh : moving) mesh->sendToPlace();
    storage_.deformerTable.trim(storage_.deformerEntries.end());
    storage_.edges.table.trim(storage_.edges.entries.end());
}

} // namespace sheaf
