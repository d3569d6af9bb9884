#include "batch/residency/texture_store.hpp"

namespace sheaf {

std::shared_ptr<GpuTexture> TextureStore::acquire(const std::shared_ptr<const Image>& image, MapContent content,
                                                  TextureKind kind) {
    return copies_.acquire({image.get(), content, kind}, storage_, image, content, kind);
}

void TextureStore::showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source) {
    const std::shared_ptr<GpuTexture> texture = acquire(image, MapContent::Color, TextureKind::Array);
    texture->copyFrom(source);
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
