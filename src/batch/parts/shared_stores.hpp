#pragma once

#include "batch/parts/batch_table.hpp"
#include "batch/parts/mesh_products.hpp"
#include "batch/parts/mesh_worker.hpp"
#include "batch/residency/material_store.hpp"
#include "batch/residency/mesh_store.hpp"

namespace sheaf {

/// What sibling managers share. Each member knows only those above it.
struct SharedStores {
    SharedStores(IRenderer& device, const TextureChoices& textureChoices, int anisotropy, WarningHandler onWarning)
        : renderer(device), textures(device, textureChoices),
          materials(device, clock, textures, anisotropy, std::move(onWarning)) {}

    /// Brings every GPU copy up to date with its resource.
    void refresh();
    /// Moves textures and meshes out of storage that is mostly empty, which then goes. That uploads at most a third of
    /// what the storage could hold, and puts every draw list out of date. The copies must be fresh.
    void compact();

    IRenderer& renderer;
    RevisionClock clock;
    ProgramCache programs{renderer};
    TextureStore textures;
    MaterialStore materials;
    MeshStore meshes{renderer, clock};
    BatchTable batches{programs};
    MeshProducts<DetailChain> levels;
    MeshProducts<TriangleOrder> orders;
    MeshProducts<PointOrder> pointOrders;
};

} // namespace sheaf
