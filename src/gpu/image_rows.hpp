#pragma once

#include <sheaf/gpu/image_upload.hpp>

#include <array>
#include <functional>
#include <optional>

namespace sheaf {

using ByteTexel = std::array<std::byte, 4>;
/// The alpha below which a texture is cut away, between 0 and 1. None for other textures.
using Cutoff = std::optional<float>;
/// Gives a row of a texture's largest level, counted from the bottom.
using RowReader = std::function<void(int row, ByteTexel* texels)>;
/// Does the work of `IRenderer::generateMipmaps` for an 8-bit texture in some other way.
using MipmapMaker = void (*)(IRenderer& renderer, TextureSurface surface, const TextureDescription& texture,
                             RowReader readRow);

/// Whether a map of opacity is to take its first channel for alpha, since it has no transparency of its own.
[[nodiscard]] bool readsFirstChannelAsAlpha(const Image& image, MapContent content);

/// As the public function of this name, for a texture that has all the levels that `describeTexture` gave it. Those of
/// a compressed image are decoded. Unless it is null, `makeMipmaps` serves 8-bit images that go up all at once.
/// A cut-out's mipmaps keep its coverage, and so take the place of the image's own.
int uploadImageRows(IRenderer& renderer, const TextureSurface& surface, const Image& image, MapContent content,
                    int firstRow, std::size_t budget, MipmapMaker makeMipmaps, Cutoff cutoff);

} // namespace sheaf
