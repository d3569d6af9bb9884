#pragma once

#include "batch/residency/gpu_copy.hpp"
#include "batch/residency/texture_pages.hpp"
#include "gpu/image_rows.hpp"

#include <sheaf/resource/effect.hpp>

namespace sheaf {

/// Where the copies of all images live.
struct TextureStorage {
    IRenderer& renderer;
    /// Null leaves mipmaps to the device.
    MipmapMaker makeMipmaps;
    TexturePages pages{renderer};
    StaleCopies stale;
};

/// An image's copy on the device: a layer of a shared array, or for a plain program a flat texture of its own.
/// Watchers hear when its texels change, and when it moves.
class GpuTexture final : public GpuCopy {
public:
    GpuTexture(TextureStorage& storage, const std::shared_ptr<const Image>& image, MapContent content,
               TextureKind kind);

    void refresh() override;
    /// Goes on with the first upload, and says whether that is complete.
    bool upload(UploadBudget& budget);
    /// Takes its texels from a target, until the image next changes.
    void copyFrom(TargetId source);

    /// Where it lies, which changes with the image's format and when its page closes.
    [[nodiscard]] TextureSurface surface() { return layer_->place(); }
    [[nodiscard]] bool liesAt(const TextureSurface& surface) const { return layer_->isAt(surface); }

    /// If its page is closing, announces another layer. Do that for all before any moves, so that one page takes them.
    void prepareToMove();
    void move();

private:
    [[nodiscard]] TextureDescription describe() const;

    TextureStorage& storage_;
    const Image& image_;
    MapContent content_;
    TextureKind kind_;
    std::unique_ptr<TexturePages::Layer> layer_, nextLayer_;
    int rowsDone_ = 0;
    /// Set while the texels come from `copyFrom`.
    Owned<TargetId> target_;
};

} // namespace sheaf
