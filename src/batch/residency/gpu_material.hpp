#pragma once

#include "batch/programs/material_layout.hpp"
#include "batch/residency/texture_store.hpp"
#include "batch/storage/range_allocator.hpp"
#include "batch/storage/table_texture.hpp"

#include <sheaf/core/log.hpp>

#include <optional>

namespace sheaf {

/// Where the copies of all materials live.
struct MaterialStorage {
    IRenderer& renderer;
    RevisionClock& clock;
    TextureStore& textures;
    int anisotropy;
    WarningHandler onWarning;
    /// The values of all materials, as `MaterialLayout::pack` gives them.
    TableTexture table{renderer};
    RangeAllocator entries;
    StaleCopies stale;
    /// Counts every change to how a material looks, which leaves draw lists valid.
    RevisionClock looks;
};

/// A material's entries in the material table, and its textures on the device. Watchers hear when it belongs in another
/// batch, or may cast another shadow.
class GpuMaterial final : public GpuCopy {
public:
    /// One map that a draw binds.
    struct Binding {
        std::size_t slot;
        std::shared_ptr<GpuTexture> texture;
        TextureSurface surface;
        SamplerId sampler;

        friend auto operator<=>(const Binding&, const Binding&) = default;
    };

    GpuMaterial(MaterialStorage& storage, std::shared_ptr<const Material> material);

    void refresh() override;

    [[nodiscard]] const std::shared_ptr<const Material>& material() const { return material_; }
    [[nodiscard]] const MaterialLayout& layout() const { return *layout_; }
    [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
    [[nodiscard]] const MaterialTraits& traits() const { return layout_->traits; }
    [[nodiscard]] std::uint32_t firstEntry() const { return entries_.first(); }
    /// Differs after a change that moves the material to another batch. A new parameter value alone does not.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The same, but it stays while only features go on or off, which the old batch can still draw.
    [[nodiscard]] std::uint64_t bindingRevision() const { return bindingRevision_; }
    /// Differs after any change of its values or images, and from that of every other material.
    [[nodiscard]] std::uint64_t lookRevision() const { return lookRevision_; }

private:
    [[nodiscard]] std::shared_ptr<GpuTexture> textureAt(std::size_t slot) const;
    [[nodiscard]] std::vector<Binding> bind(const MaterialLayout& layout) const;
    void takeOn(MaterialLayout layout, std::vector<Binding> bindings, std::size_t entryCount);
    void followTexture();
    void warnOfDroppedMaps() const;

    MaterialStorage& storage_;
    std::shared_ptr<const Material> material_;
    std::shared_ptr<const Effect> effect_;
    std::optional<MaterialLayout> layout_;
    /// Held until the first refresh, so that pages are made for all the images of a model at once.
    std::vector<std::shared_ptr<GpuTexture>> announced_;
    std::vector<Binding> bindings_;
    std::vector<Watched<GpuTexture>> watched_;
    RangeAllocator::Range entries_;
    std::uint64_t revision_ = 0, bindingRevision_ = 0, lookRevision_ = 0;
};

} // namespace sheaf
