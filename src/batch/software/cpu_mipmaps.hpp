#pragma once

#include "gpu/image_rows.hpp"

namespace sheaf {

/// A `MipmapMaker` on the CPU. A software driver would first compile shaders for the job, which it never caches.
void makeMipmapsOnCpu(IRenderer& renderer, TextureSurface surface, const TextureDescription& texture,
                      RowReader readRow);

} // namespace sheaf
