#include "batch/residency/gpu_texture.hpp"

#include "core/sizes.hpp"

namespace sheaf {

GpuTexture::GpuTexture(TextureStorage& storage, const std::shared_ptr<const Image>& image, MapContent content,
                       TextureKind kind, Cutoff cutoff)
    : GpuCopy(image, storage.stale), storage_(storage), image_(*image), content_(content), kind_(kind),
      cutoff_(cutoff) {
    chooseForm(true);
    startOver();
}

void GpuTexture::chooseForm(bool mayStayCompressed) {
    blocks_.reset();
    reading_ = {};
    // A plain program reads its textures itself, and would find blocks upside down.
    if (mayStayCompressed && kind_ == TextureKind::Array && image_.blocks())
        blocks_ = BlockUpload::plan(storage_.renderer.capabilities(), *image_.blocks(), content_,
                                    storage_.choices.transcodesToBc7, cutoff_);
    if (!blocks_) return;
    using enum MapReading::Channels;
    const int channels = image_.format().channels;
    reading_ = {.isTopRowFirst = true,
                .channels = channels == 4   ? All
                            : channels == 1 ? Grey
                                            : Opaque,
                .firstIsAlpha = readsFirstChannelAsAlpha(image_, content_)};
    if (image_.blocks()->format == BlockFormat::Bc5) reading_.channels = NormalXy;
}

void GpuTexture::startOver() {
    target_ = {};
    nextLayer_.reset();
    if (!layer_ || describe() != layer_->description())
        layer_ = std::make_unique<TexturePages::Layer>(storage_.pages, describe());
    rowsDone_ = 0;
}

TextureDescription GpuTexture::describe() const {
    TextureDescription description =
        blocks_ ? blocks_->description() : describeTexture(storage_.renderer.capabilities(), image_.format(), content_);
    description.kind = kind_;
    return description;
}

bool GpuTexture::upload(UploadBudget& budget) {
    if (rowsDone_ < layer_->description().height && budget.left > 0) {
        const std::uint64_t before = storage_.renderer.statistics().uploadedBytes;
        if (blocks_)
            rowsDone_ = blocks_->sendRows(storage_.renderer, surface(), rowsDone_, budget.left);
        else
            rowsDone_ = uploadImageRows(storage_.renderer, surface(), image_, content_, rowsDone_, budget.left,
                                        storage_.choices.makeMipmaps, cutoff_);
        budget.spend(toSize(storage_.renderer.statistics().uploadedBytes - before));
    }
    return rowsDone_ == layer_->description().height;
}

void GpuTexture::refresh() {
    chooseForm(true);
    startOver();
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
    // Blocks cannot be drawn into.
    chooseForm(false);
    if (describe() != layer_->description()) startOver();
    if (target_.empty()) target_ = renderer.createTarget({.colors = {surface()}});
    renderer.copy(source, target_, Aspect::Color);
    renderer.generateMipmaps(surface());
    rowsDone_ = layer_->description().height;
    markFresh();
    tellWatchers();
}

} // namespace sheaf
