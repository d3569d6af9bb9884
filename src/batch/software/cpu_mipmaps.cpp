#include "batch/software/cpu_mipmaps.hpp"

#include "gpu/mipmap_levels.hpp"

namespace sheaf {

void makeMipmapsOnCpu(IRenderer& renderer, TextureSurface surface, const TextureDescription& texture,
                      RowReader readRow) {
    forEachMipmap({texture.width, texture.height}, texture.format == TextureFormat::Srgb8Alpha8, std::move(readRow),
                  [&](int level, glm::ivec2 /*size*/, std::span<const ByteTexel> texels) {
                      renderer.updateTexture({surface.texture, level, surface.layer}, {}, std::as_bytes(texels));
                  });
}

} // namespace sheaf
