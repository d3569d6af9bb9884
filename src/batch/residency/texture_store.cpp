#include "batch/residency/texture_store.hpp"

namespace sheaf {

std::shared_ptr<GpuTexture> TextureStore::acquire(const std::shared_ptr<const Image>& image, MapContent content,
                                                  TextureKind kind, Cutoff cutoff) {
    // What is drawn on the device has the device's mipmaps.
    const auto showsIt = [&](const DrawnTexture& drawn) { return drawn.texture->isOf(*image, content, kind); };
    if (cutoff && std::ranges::any_of(drawn_, showsIt)) cutoff.reset();
    return copies_.acquire({image.get(), content, kind, cutoff}, storage_, image, content, kind, cutoff);
}

void TextureStore::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    const std::shared_ptr<GpuTexture> texture = acquire(image, MapContent::Color, TextureKind::Array);
    copies_.forEachFrom({image.get(), MapContent::Color, TextureKind::Array, {}}, [&](GpuTexture& copy) {
        if (!copy.isOf(*image, MapContent::Color, TextureKind::Array)) return false;
        copy.copyFrom(source);
        return true;
    });
    if (std::ranges::find(drawn_, texture, &DrawnTexture::texture) == drawn_.end()) drawn_.push_back({image, texture});
}

void TextureStore::refresh() {
    // The copy itself holds the last share.
    std::erase_if(drawn_, [](const DrawnTexture& drawn) { return drawn.image.use_count() <= 1; });
    storage_.stale.refreshAll();
}

bool TextureStore::compact() {
    if (!storage_.pages.closeSparsePages()) return false;
    copies_.forEach([](GpuTexture& texture) { texture.prepareToMove(); });
    copies_.forEach([](GpuTexture& texture) { texture.move(); });
    return true;
}

} // namespace sheaf
