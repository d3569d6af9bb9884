#pragma once

#include "batch/gpu_copy.hpp"
#include "batch/texture_pages.hpp"

#include <sheaf/resource/effect.hpp>

namespace sheaf {

class GpuLibrary;

/// An image's copy on the device: a layer of a shared array, or for a plain program a flat texture of its own.
class GpuTexture final : public GpuCopy {
public:
    GpuTexture(GpuLibrary& library, const std::shared_ptr<const Image>& image, MapContent content, TextureKind kind);

    void refresh() override;
    /// Goes on with the first upload, and says whether that is complete.
    bool upload(UploadBudget& budget);
    /// Takes its texels from a target, until the image next changes.
    void copyFrom(TargetId source);

    /// Where it lies, which changes only with the image's format.
    [[nodiscard]] TextureSurface surface() { return layer_->place(); }

private:
    [[nodiscard]] TextureDescription describe() const;

    GpuLibrary& library_;
    const Image& image_;
    MapContent content_;
    TextureKind kind_;
    std::optional<TexturePages::Layer> layer_;
    int rowsDone_ = 0;
    Owned<TargetId> target_;
};

} // namespace sheaf
