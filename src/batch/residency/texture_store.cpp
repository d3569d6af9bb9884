#include "batch/residency/texture_store.hpp"

#include <algorithm>
#include <utility>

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
    if (!kept.texture) {
        kept = {image, acquire(image, MapContent::Color, TextureKind::Array)};
        ++newlyKept_;
    }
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

void TextureStore::releaseSomeKept() {
    // A frame must not cost more for each image that was ever drawn, yet they must go faster than they come.
    constexpr std::size_t leastChecks = 64;
    const std::size_t checks = std::min(kept_.size(), leastChecks + 2 * std::exchange(newlyKept_, 0));
    auto entry = kept_.upper_bound(lastChecked_);
    for (std::size_t check = 0; check < checks; ++check) {
        if (entry == kept_.end()) entry = kept_.begin();
        lastChecked_ = entry->first;
        // The copy itself holds the last share.
        const bool isUnused = entry->second.image.use_count() <= 1;
        entry = isUnused ? kept_.erase(entry) : std::next(entry);
    }
}

void TextureStore::refresh() {
    releaseSomeKept();
    storage_.stale.refreshAll();
}

bool TextureStore::compact() {
    if (!storage_.pages.closeSparsePages()) return false;
    copies_.forEach([](GpuTexture& texture) { texture.prepareToMove(); });
    copies_.forEach([](GpuTexture& texture) { texture.move(); });
    return true;
}

} // namespace sheaf
