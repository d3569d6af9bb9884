#pragma once

#include "gpu/image_rows.hpp"

#include <sheaf/gpu/renderer.hpp>
#include <sheaf/resource/effect.hpp>

#include <optional>

namespace sheaf {

/// Takes an image's blocks to a device that can sample them, or a format that they can be transcoded to.
/// The texture has its top row first, and only the channels that the blocks have.
class BlockUpload {
public:
    /// Nothing if the image has to be decoded for this device. A cut-out keeps its own mipmaps only if they keep its
    /// coverage.
    [[nodiscard]] static std::optional<BlockUpload> plan(const Capabilities& device, const Blocks& blocks,
                                                         MapContent content, bool transcodesToBc7, Cutoff cutoff);

    /// Of a flat texture.
    [[nodiscard]] const TextureDescription& description() const { return description_; }
    /// As `uploadImageRows`, in whole rows of blocks. The mipmaps go with the last.
    int sendRows(IRenderer& renderer, const TextureSurface& surface, int firstRow, std::size_t budget) const;

    struct Route;

private:
    BlockUpload(Blocks blocks, const Route& route, const TextureDescription& description, Cutoff cutoff)
        : blocks_(std::move(blocks)), route_(&route), description_(description), cutoff_(cutoff) {}

    void sendLevel(IRenderer& renderer, const TextureSurface& surface, int firstRow, int endRow) const;
    void sendNewMipmaps(IRenderer& renderer, const TextureSurface& surface) const;

    Blocks blocks_;
    const Route* route_;
    TextureDescription description_;
    Cutoff cutoff_;
};

} // namespace sheaf
