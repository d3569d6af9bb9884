#pragma once

#include <sheaf/gpu/renderer.hpp>
#include <sheaf/resource/effect.hpp>

namespace sheaf {

/// A flat texture, with all its mipmaps, that suits `image`: 8-bit images stay 8-bit, and others become half floats.
/// An image that is larger than the device allows is halved until it fits.
[[nodiscard]] SHEAF_API TextureDescription describeTexture(const Capabilities& device, const ImageFormat& image,
                                                           MapContent content);

/// Fills a texture made from `describeTexture`, so that sampling gives linear RGBA and V points up.
SHEAF_API void uploadImage(IRenderer& renderer, TextureId texture, const Image& image, MapContent content);

/// The same a band at a time: fills about `budget` bytes, at least one row, from `firstRow` up. Returns the next row,
/// which is the texture's height once it is complete.
SHEAF_API int uploadImageRows(IRenderer& renderer, const TextureSurface& surface, const Image& image,
                              MapContent content, int firstRow, std::size_t budget);

/// Describes, creates and uploads in one step.
[[nodiscard]] SHEAF_API Owned<TextureId> createTexture(IRenderer& renderer, const Image& image,
                                                       MapContent content = MapContent::Color);

} // namespace sheaf
