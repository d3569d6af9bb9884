#include "batch/residency/texture_store.hpp"

namespace sheaf {

std::shared_ptr<GpuTexture> TextureStore::acquire(const std::shared_ptr<const Image>& image, MapContent content,
                                                  TextureKind kind) {
    return copies_.acquire({image.get(), content, kind}, storage_, image, content, kind);
}

GpuTexture& TextureStore::keep(const std::shared_ptr<const Image>& image) {
    KeptTexture& kept = kept_[image.get()];
    if (!kept.texture) kept = {image, acquire(image, MapContent::Color, TextureKind::Array)};
    return *kept.texture;
}

void TextureStore::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    keep(image).copyFrom(source);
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
