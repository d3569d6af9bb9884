#include "batch/gpu_texture.hpp"

#include "batch/gpu_library.hpp"

#include <sheaf/gpu/image_upload.hpp>

namespace sheaf {

GpuTexture::GpuTexture(GpuLibrary& library, const std::shared_ptr<const Image>& image, MapContent content)
    : GpuCopy(image, library.staleTextures), library_(library), image_(*image), content_(content),
      texture_(
          library.renderer.createTexture(describeTexture(library.renderer.capabilities(), image->format(), content))) {}

void GpuTexture::refresh() {
    uploadImage(library_.renderer, texture_, image_, content_);
    library_.noteShapeChange();
}

void GpuTexture::copyFrom(TargetId source) {
    IRenderer& renderer = library_.renderer;
    if (target_.empty()) target_ = renderer.createTarget({.colors = {{texture_}}});
    renderer.copy(source, target_, Aspect::Color);
    renderer.generateMipmaps(texture_);
    markFresh();
}

} // namespace sheaf
