#pragma once

#include <sheaf/frame/pass.hpp>

#include <atomic>
#include <map>

namespace sheaf {

/// Images of any size in one texture, with premultiplied alpha, so that one draw can use them all in any order.
/// sheaf/game_effects/atlas.glsl reads it.
///
/// Each has a tile whose sides are powers of two, at a multiple of its shorter side. So no mipmap that a shader reads
/// mixes two tiles.
class ImageAtlas {
public:
    /// Asks for an image in the next `update`. Null asks for nothing.
    void want(const std::shared_ptr<const Image>& image);
    /// Takes in new and changed images, for which it begins on another target. There is no texture until it has one.
    SampledTexture update(PassContext& context);
    /// The bottom left corner and the size, in texels, of an image that the last `update` had. Zero for null.
    [[nodiscard]] glm::vec4 placeOf(const Image* image) const;

private:
    /// Follows one image, without keeping it alive.
    struct Tile final : IChangeListener {
        explicit Tile(const std::shared_ptr<const Image>& source);
        Tile(const Tile&) = delete;
        Tile& operator=(const Tile&) = delete;
        ~Tile();
        void resourceChanged(const IResource& /*resource*/) override { isStale = true; }

        std::weak_ptr<const Image> image;
        std::atomic<bool> isStale = true;
        bool isWanted = false;
        Rectangle area;
        /// Of the image within `area`.
        glm::ivec2 size{0};
    };
    /// A row of tiles of one height.
    struct Shelf {
        int y, height, usedWidth;
    };

    [[nodiscard]] glm::ivec2 sizeFor(const Tile& tile) const;
    /// Returns whether there was room.
    bool place(Tile& tile);
    /// Keeps only the wanted images, in the smallest texture that holds them.
    void packAgain(IRenderer& renderer);
    void draw(PassContext& context, const Tile& tile) const;

    std::map<const Image*, Tile> tiles_;
    std::vector<Shelf> shelves_;
    Owned<TextureId> texture_;
    int side_ = 0;
    /// Larger images are scaled down. It falls when they would not all fit.
    int longestImageSide_ = 1;
};

} // namespace sheaf
