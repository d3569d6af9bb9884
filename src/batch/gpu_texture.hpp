#pragma once

#include "batch/gpu_copy.hpp"

#include <sheaf/gpu/renderer.hpp>
#include <sheaf/resource/effect.hpp>

namespace sheaf {

class GpuLibrary;

/// An image's copy on the device.
class GpuTexture final : public GpuCopy {
public:
    GpuTexture(GpuLibrary& library, const std::shared_ptr<const Image>& image, MapContent content);

    void refresh() override;
    /// Goes on with the first upload, and says whether that is complete.
    bool upload(UploadBudget& budget);
    /// Takes its texels from a target, until the image next changes.
    void copyFrom(TargetId source);

    [[nodiscard]] TextureId id() const { return texture_; }

private:
    /// Makes the texture, unless it is there and suits the image.
    void allocate();

    GpuLibrary& library_;
    const Image& image_;
    MapContent content_;
    TextureDescription description_;
    int rowsDone_ = 0;
    Owned<TextureId> texture_;
    Owned<TargetId> target_;
};

} // namespace sheaf
