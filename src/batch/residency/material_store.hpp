#pragma once

#include "batch/residency/gpu_material.hpp"

namespace sheaf {

/// One GPU copy for each material that is in use.
class MaterialStore {
public:
    MaterialStore(IRenderer& renderer, RevisionClock& clock, TextureStore& textures, int anisotropy,
                  WarningHandler onWarning)
        : storage_{renderer, clock, textures, anisotropy, std::move(onWarning)} {}

    /// Null gives a plain white material.
    std::shared_ptr<GpuMaterial> acquire(const std::shared_ptr<const Material>& material) {
        const std::shared_ptr<const Material>& chosen = material ? material : plainWhite_;
        return copies_.acquire(chosen.get(), storage_, chosen);
    }
    [[nodiscard]] SampledTexture table() { return storage_.table.upload(); }
    /// The newest `GpuMaterial::lookRevision`.
    [[nodiscard]] std::uint64_t lookRevision() const { return storage_.looks.now(); }

    /// Brings every copy up to date with its material.
    void refresh() { storage_.stale.refreshAll(); }
    void trimTable() { storage_.table.trim(storage_.entries.end()); }

private:
    MaterialStorage storage_;
    std::shared_ptr<const Material> plainWhite_ = std::make_shared<Material>();
    SharedCache<const Material*, GpuMaterial> copies_;
};

} // namespace sheaf
