#include "batch/residency/gpu_texture.hpp"

namespace sheaf {

GpuTexture::GpuTexture(TextureStorage& storage, const std::shared_ptr<const Image>& image, MapContent content,
                       TextureKind kind)
    : GpuCopy(image, storage.stale), storage_(storage), image_(*image), content_(content), kind_(kind),
      layer_(std::make_unique<TexturePages::Layer>(storage.pages, describe())) {}

TextureDescription GpuTexture::describe() const {
    TextureDescription description = describeTexture(storage_.renderer.capabilities(), image_.format(), content_);
    description.kind = kind_;
    return description;
}

bool GpuTexture::upload(UploadBudget& budget) {
    if (rowsDone_ < layer_->description().height && budget.left > 0) {
        const std::uint64_t before = storage_.renderer.statistics().uploadedBytes;
        rowsDone_ = uploadImageRows(storage_.renderer, surface(), image_, content_, rowsDone_, budget.left,
                                    storage_.makeMipmaps);
        budget.spend(storage_.renderer.statistics().uploadedBytes - before);
    }
    return rowsDone_ == layer_->description().height;
}

void GpuTexture::refresh() {
    target_ = {};
    nextLayer_.reset();
    if (describe() != layer_->description()) layer_ = std::make_unique<TexturePages::Layer>(storage_.pages, describe());
    rowsDone_ = 0;
    tellWatchers();
    UploadBudget unlimited;
    upload(unlimited);
}

void GpuTexture::prepareToMove() {
    if (layer_->isClosing()) nextLayer_ = std::make_unique<TexturePages::Layer>(storage_.pages, layer_->description());
}

void GpuTexture::move() {
    if (!nextLayer_) return;
    nextLayer_->place();
    const auto oldLayer = std::exchange(layer_, std::move(nextLayer_));
    // What was drawn into it is only on the device, so it is copied from the old layer.
    if (const Owned<TargetId> drawn = std::move(target_); !drawn.empty()) return copyFrom(drawn);
    // One that is not complete starts again, within the budget of those who wait for it.
    if (std::exchange(rowsDone_, 0) == layer_->description().height) markStale();
    tellWatchers();
}

void GpuTexture::copyFrom(TargetId source) {
    IRenderer& renderer = storage_.renderer;
    if (describe() != layer_->description()) refresh();
    if (target_.empty()) target_ = renderer.createTarget({.colors = {surface()}});
    renderer.copy(source, target_, Aspect::Color);
    renderer.generateMipmaps(surface());
    rowsDone_ = layer_->description().height;
    markFresh();
    tellWatchers();
}

} // namespace sheaf
