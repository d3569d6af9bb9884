#include "batch/parts/shared_stores.hpp"

namespace sheaf {

void SharedStores::refresh() {
    // A texture that moves makes its materials stale, so textures come first.
    textures.refresh();
    materials.refresh();
    meshes.refresh();
}

void SharedStores::compact() {
    if (textures.compact()) refresh();
    materials.trimTable();

    const MeshStore::Pools sparse = meshes.findSparsePools();
    if (!sparse.empty()) {
        // The parts that are told of the move send their orders again.
        const auto leavePlace = [&](OtherOrder& order) {
            if (sparse.contains(order.pool.get())) order.uploaded = {};
        };
        orders.forEach(leavePlace);
        pointOrders.forEach(leavePlace);
    }
    meshes.compact(sparse);
    if (!sparse.empty()) refresh();
}

} // namespace sheaf
