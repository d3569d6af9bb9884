#pragma once

#include "batch/programs/map_reading.hpp"
#include "batch/residency/gpu_copy.hpp"
#include "batch/residency/texture_pages.hpp"
#include "gpu/block_upload.hpp"
#include "gpu/image_rows.hpp"

#include <sheaf/resource/effect.hpp>

namespace sheaf {

/// What differs between kinds of driver.
struct TextureChoices {
    /// Null leaves mipmaps to the device.
    MipmapMaker makeMipmaps = nullptr;
    /// Whether Basis Universal's formats may become BC7.
    bool transcodesToBc7 = true;
};

/// Where the copies of all images live.
struct TextureStorage {
    IRenderer& renderer;
    TextureChoices choices;
    TexturePages pages{renderer};
    StaleCopies stale;
};

/// An image's copy on the device: a layer of a shared array, or for a plain program a flat texture of its own.
/// Watchers hear when its texels change, and when it moves.
class GpuTexture final : public GpuCopy {
public:
    GpuTexture(TextureStorage& storage, const std::shared_ptr<const Image>& image, MapContent content, TextureKind kind,
               Cutoff cutoff);

    void refresh() override;
    /// Goes on with the first upload, and says whether that is complete.
    bool upload(UploadBudget& budget);
    /// Takes its texels from a target, until the image next changes.
    void copyFrom(TargetId source);
    [[nodiscard]] bool isDrawnInto() const { return !target_.empty(); }

    /// Whether its texels come from `copyFrom`.
    [[nodiscard]] bool isDrawn() const { return !target_.empty(); }
    [[nodiscard]] bool isOf(const Image& image, MapContent content, TextureKind kind) const {
        return &image == &image_ && content == content_ && kind == kind_;
    }
    /// Where it lies, which changes with the image's format and when its page closes.
    [[nodiscard]] TextureSurface surface() { return layer_->place(); }
    [[nodiscard]] bool liesAt(const TextureSurface& surface) const { return layer_->isAt(surface); }
    /// What a shader must do to its texels, which changes with the image.
    [[nodiscard]] MapReading reading() const { return reading_; }

    /// If its page is closing, announces another layer. Do that for all before any moves, so that one page takes them.
    void prepareToMove();
    void move();

private:
    /// Decides whether the image's blocks, if it has any, stay compressed.
    void chooseForm(bool mayStayCompressed);
    /// Moves to another layer if the image needs one, and forgets what has been uploaded.
    void startOver();
    [[nodiscard]] TextureDescription describe() const;

    TextureStorage& storage_;
    const Image& image_;
    MapContent content_;
    TextureKind kind_;
    Cutoff cutoff_;
    /// Set while it is compressed on the device.
    std::optional<BlockUpload> blocks_;
    MapReading reading_;
    std::unique_ptr<TexturePages::Layer> layer_, nextLayer_;
    int rowsDone_ = 0;
    /// Set while the texels come from `copyFrom`.
    Owned<TargetId> target_;
};

} // namespace sheaf
