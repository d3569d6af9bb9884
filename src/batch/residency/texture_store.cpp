#include "batch/residency/texture_store.hpp"

namespace sheaf {

std::shared_ptr<GpuTexture> TextureStore::acquire(const std::shared_ptr<const Image>& image, MapContent content,
                                                  TextureKind kind, Cutoff cutoff) {
    // What is drawn on the device has the device's mipmaps.
    if (const auto kept = kept_.find(image.get()); cutoff && kept != kept_.end()) {
        const GpuTexture& texture = *kept->second.texture;
        if (texture.isDrawn() && texture.isOf(*image, content, kind)) cutoff.reset();
    }
    return copies_.acquire({image.get(), content, kind, cutoff}, storage_, image, content, kind, cutoff);
}

GpuTexture& TextureStore::keep(const std::shared_ptr<const Image>& image) {
    KeptTexture& kept = kept_[image.get()];
    if (!kept.texture) kept = {image, acquire(image, MapContent::Color, TextureKind::Array)};
    return *kept.texture;
}

void TextureStore::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    keep(image);
    copies_.forEachFrom({image.get(), MapContent::Color, TextureKind::Array, {}}, [&](GpuTexture& copy) {
        if (!copy.isOf(*image, MapContent::Color, TextureKind::Array)) return false;
        copy.copyFrom(source);
        return true;
    });
}

void TextureStore::refresh() {
    // The copy itself holds the last share.
    std::erase_if(kept_, [](const auto& entry) { return entry.second.image.use_count() <= 1; });
    storage_.stale.refreshAll();
}

bool TextureStore::compact() {
    if (!storage_.pages.closeSparsePages()) return false;
    copies_.forEach([](GpuTexture& texture) { texture.prepareToMove(); });
    copies_.forEach([](GpuTexture& texture) { texture.move(); });
    return true;
}

} // namespace sheaf
