#pragma once

#include "batch/gpu_texture.hpp"
#include "batch/material_layout.hpp"
#include "batch/range_allocator.hpp"

#include <sheaf/batch/draw_list.hpp>

#include <optional>

namespace sheaf {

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

    GpuMaterial(GpuLibrary& library, std::shared_ptr<const Material> material);

    void refresh() override;

    [[nodiscard]] const std::shared_ptr<const Material>& material() const { return material_; }
    [[nodiscard]] const MaterialLayout& layout() const { return *layout_; }
    [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
    [[nodiscard]] Queue queue() const;
    [[nodiscard]] std::uint32_t firstEntry() const { return entries_.first(); }
    /// Differs after a change that moves the material to another batch. A new parameter value alone does not.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    [[nodiscard]] std::shared_ptr<GpuTexture> textureAt(std::size_t slot) const;
    [[nodiscard]] std::vector<Binding> bind(const MaterialLayout& layout) const;
    void followTexture();
    void warnOfDroppedMaps() const;

    GpuLibrary& library_;
    std::shared_ptr<const Material> material_;
    std::shared_ptr<const Effect> effect_;
    std::optional<MaterialLayout> layout_;
    /// Held until the first refresh, so that pages are made for all the images of a model at once.
    std::vector<std::shared_ptr<GpuTexture>> announced_;
    std::vector<Binding> bindings_;
    std::vector<Watched<GpuTexture>> watched_;
    RangeAllocator::Range entries_;
    std::uint64_t revision_ = 0;
};

} // namespace sheaf
