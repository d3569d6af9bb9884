#pragma once

#include "batch/range_allocator.hpp"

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
        [[nodiscard]] const TextureDescription& description() const { return description_; }

    private:
        TexturePages& pages_;
        TextureDescription description_;
        std::shared_ptr<Page> page_;
        RangeAllocator::Range layer_;
    };

    explicit TexturePages(IRenderer& renderer) : renderer_(renderer) {}

private:
    struct Shelf {
        std::size_t announced = 0, placed = 0;
        std::vector<std::weak_ptr<Page>> pages;
    };

    std::shared_ptr<Page> pageWithRoom(const TextureDescription& description);

    IRenderer& renderer_;
    std::map<TextureDescription, Shelf> shelves_;
};

} // namespace sheaf
