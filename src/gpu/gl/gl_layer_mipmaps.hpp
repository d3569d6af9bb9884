#pragma once

#include "gpu/gl/gl_screen_filler.hpp"

namespace sheaf::gl {

/// Makes the mipmaps of one layer of an array, where OpenGL would do them all. `layers` must be read linearly, with
/// no mipmaps.
void generateLayerMipmaps(Device& device, const Textures& textures, ScreenFiller& filler, const SampledTexture& layers,
                          int layer);

} // namespace sheaf::gl
