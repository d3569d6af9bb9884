#pragma once

#include "batch/storage/range_allocator.hpp"

#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

/// Images of one size and format share array textures, so that materials with different images still batch.
class TexturePages {
public:
    /// One array texture. It goes when its last layer is given back.
    struct Page {
        Owned<TextureId> texture;
        std::uint32_t capacity = 0, used = 0;
        RangeAllocator layers;
        /// It takes no more layers, and those that it has should move.
        bool isClosing = false;
    };

    /// A layer that is announced when this is made, taken by `place`, and given back when this is destroyed. Pages are
    /// made large enough for what has been announced.
    class Layer {
    public:
        /// A `Flat` description gets a texture of its own.
        Layer(TexturePages& pages, const TextureDescription& description);
        Layer(const Layer&) = delete;
        Layer& operator=(const Layer&) = delete;
        ~Layer();

        /// Does nothing the second time.
        TextureSurface place();
        [[nodiscard]] bool isAt(const TextureSurface& surface) const;
        [[nodiscard]] bool isClosing() const { return page_ && page_->isClosing; }
        [[nodiscard]] const TextureDescription& description() const { return description_; }

    private:
        [[nodiscard]] TextureSurface placedSurface() const;

        TexturePages& pages_;
        TextureDescription description_;
        std::shared_ptr<Page> page_;
        RangeAllocator::Range layer_;
    };

    explicit TexturePages(IRenderer& renderer) : renderer_(renderer) {}

    /// Where two thirds of the layers of one size and format stand empty, closes the pages that are half empty or more.
    /// Says whether it closed any.
    bool closeSparsePages();

private:
    /// The pages of one size and format.
    struct SizeClass {
        /// Layers that have yet to take their place, and those that have.
        std::size_t announced = 0, placed = 0;
        std::vector<std::weak_ptr<Page>> pages;
        /// Whether it has lost layers since the last `closeSparsePages`.
        bool hasThinned = false;
    };

    std::shared_ptr<Page> pageWithRoom(const TextureDescription& description);

    IRenderer& renderer_;
    std::map<TextureDescription, SizeClass> sizeClasses_;
    /// Whether any size class has.
    bool hasThinned_ = false;
};

} // namespace sheaf
