#include "batch/residency/texture_pages.hpp"

#include <utility>

namespace sheaf {

TexturePages::Layer::Layer(TexturePages& pages, const TextureDescription& description)
    : pages_(pages), description_(description) {
    ++pages_.sizeClasses_[description].announced;
}

TexturePages::Layer::~Layer() {
    SizeClass& sizeClass = pages_.sizeClasses_.find(description_)->second;
    if (page_) {
        --sizeClass.placed;
        --page_->used;
    } else {
        --sizeClass.announced;
    }
    sizeClass.hasThinned = pages_.hasThinned_ = true;
    if (sizeClass.placed + sizeClass.announced == 0) pages_.sizeClasses_.erase(description_);
}

bool TexturePages::Layer::isAt(const TextureSurface& surface) const {
    return page_ && surface == placedSurface();
}

bool TexturePages::closeSparsePages() {
    if (!std::exchange(hasThinned_, false)) return false;
    bool hasClosed = false;
    for (auto& [description, sizeClass] : sizeClasses_) {
        if (!std::exchange(sizeClass.hasThinned, false)) continue;
        std::erase_if(sizeClass.pages, [](const std::weak_ptr<Page>& page) { return page.expired(); });
        std::size_t capacity = 0;
        for (const std::weak_ptr<Page>& page : sizeClass.pages) capacity += page.lock()->capacity;
        if (capacity < 3 * (sizeClass.placed + sizeClass.announced)) continue;
        const auto closeIfHalfEmpty = [](const std::weak_ptr<Page>& known) {
            const std::shared_ptr<Page> page = known.lock();
            page->isClosing = 2 * page->used <= page->capacity;
            return page->isClosing;
        };
        // A closing page leaves the list, so that it gets no new layers.
        if (std::erase_if(sizeClass.pages, closeIfHalfEmpty) > 0) hasClosed = true;
    }
    return hasClosed;
}

TextureSurface TexturePages::Layer::place() {
    if (!page_) {
        page_ = pages_.pageWithRoom(description_);
        page_->layers.fit(layer_, 1);
        ++page_->used;
        SizeClass& sizeClass = pages_.sizeClasses_[description_];
        --sizeClass.announced;
        ++sizeClass.placed;
    }
    return placedSurface();
}

TextureSurface TexturePages::Layer::placedSurface() const {
    return {.texture = page_->texture, .layer = static_cast<int>(layer_.first())};
}

std::shared_ptr<TexturePages::Page> TexturePages::pageWithRoom(const TextureDescription& description) {
    SizeClass& sizeClass = sizeClasses_[description];
    TextureDescription wanted = description;
    if (description.kind == TextureKind::Array) {
        std::erase_if(sizeClass.pages, [](const std::weak_ptr<Page>& page) { return page.expired(); });
        for (const std::weak_ptr<Page>& known : sizeClass.pages)
            if (auto page = known.lock(); page->used < page->capacity) return page;

        // Images that come one at a time get pages that double, with a bound on what may stand empty.
        constexpr std::size_t mostSpareTexels = 8 << 20, mostTexels = 64 << 20;
        const std::size_t texels = std::size_t(description.width) * description.height;
        const std::size_t layers = std::max(sizeClass.announced, std::min(sizeClass.placed, mostSpareTexels / texels));
        wanted.layers = std::clamp(static_cast<int>(std::min(layers, mostTexels / texels)), 1,
                                   renderer_.capabilities().maxTextureLayers);
    }
    auto page = std::make_shared<Page>();
    page->texture = renderer_.createTexture(wanted);
    page->capacity = wanted.layers;
    if (description.kind == TextureKind::Array) sizeClass.pages.push_back(page);
    return page;
}

} // namespace sheaf
