#pragma once

#include <sheaf/gpu/renderer.hpp>

#include <array>
#include <functional>

namespace sheaf {

using ByteTexel = std::array<std::byte, 4>;

/// Does what `IRenderer::generateMipmaps` does for an 8-bit texture, on the CPU. A software driver would first compile
/// shaders for it, which it never caches. `readRow` gives a row of the largest level, counted from the bottom.
void uploadMipmaps(IRenderer& renderer, TextureSurface surface, const TextureDescription& texture,
                   std::function<void(int row, ByteTexel* texels)> readRow);

} // namespace sheaf
