#include "batch/gpu_texture.hpp"

#include "batch/gpu_library.hpp"

#include <sheaf/gpu/image_upload.hpp>

namespace sheaf {

GpuTexture::GpuTexture(GpuLibrary& library, const std::shared_ptr<const Image>& image, MapContent content)
    : GpuCopy(image, library.staleTextures), library_(library), image_(*image), content_(content) {}

void GpuTexture::allocate() {
    const TextureDescription wanted = describeTexture(library_.renderer.capabilities(), image_.format(), content_);
    if (!texture_.empty() && wanted == description_) return;
    texture_ = library_.renderer.createTexture(wanted);
    description_ = wanted;
    target_ = {};
}

bool GpuTexture::upload(UploadBudget& budget) {
    if (rowsDone_ < description_.height && budget.left > 0) {
        allocate();
        const std::uint64_t before = library_.renderer.statistics().uploadedBytes;
        rowsDone_ = uploadImageRows(library_.renderer, texture_, image_, content_, rowsDone_, budget.left);
        budget.spend(library_.renderer.statistics().uploadedBytes - before);
    }
    return rowsDone_ == description_.height;
}

void GpuTexture::refresh() {
    rowsDone_ = 0;
    UploadBudget unlimited;
    upload(unlimited);
    library_.noteShapeChange();
}

void GpuTexture::copyFrom(TargetId source) {
    IRenderer& renderer = library_.renderer;
    allocate();
    rowsDone_ = description_.height;
    if (target_.empty()) target_ = renderer.createTarget({.colors = {{texture_}}});
    renderer.copy(source, target_, Aspect::Color);
    renderer.generateMipmaps(texture_);
    markFresh();
}

} // namespace sheaf
