#include "frame/game_effects/image_atlas.hpp"

#include "core/text.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <bit>

namespace sheaf {
namespace {

/// With its mipmaps, the largest atlas takes 89 MB.
constexpr int smallestAtlasSide = 64, largestAtlasSide = 4096;
constexpr TextureFormat atlasFormat = TextureFormat::Srgb8Alpha8;

int tileSideFor(int texels) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels)));
}

int alignedInAtlas(int position, int step) {
    return (position + step - 1) / step * step;
}

} // namespace

ImageAtlas::Tile::Tile(const std::shared_ptr<const Image>& source) : image(source) {
    source->addListener(*this);
}

ImageAtlas::Tile::~Tile() {
    if (const std::shared_ptr<const Image> source = image.lock()) source->removeListener(*this);
}

void ImageAtlas::want(const std::shared_ptr<const Image>& image) {
    if (!image) return;
    // A new image may lie where a dead one did.
    if (const auto known = tiles_.find(image.get()); known != tiles_.end() && known->second.image.expired())
        tiles_.erase(known);
    tiles_.try_emplace(image.get(), image).first->second.isWanted = true;
}

SampledTexture ImageAtlas::update(PassContext& context) {
    std::erase_if(tiles_, [](const auto& entry) { return entry.second.image.expired(); });
    const auto isPlaced = [&](auto& entry) {
        Tile& tile = entry.second;
        return !tile.isWanted || !tile.isStale || tile.size == sizeFor(tile) || place(tile);
    };
    if (!std::ranges::all_of(tiles_, isPlaced)) packAgain(context.renderer);

    bool hasChanged = false;
    for (auto& [image, tile] : tiles_) {
        if (!std::exchange(tile.isWanted, false) || !tile.isStale) continue;
        draw(context, tile);
        tile.isStale = false;
        hasChanged = true;
    }
    if (hasChanged) {
        context.renderer.endPass();
        context.renderer.generateMipmaps({texture_});
    }
    if (texture_.empty()) return {};
    return {texture_, context.renderer.sampler({{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp}})};
}

glm::vec4 ImageAtlas::placeOf(const Image* image) const {
    if (!image) return glm::vec4(0);
    const Tile& tile = tiles_.at(image);
    return {tile.area.x, tile.area.y, tile.size};
}

glm::ivec2 ImageAtlas::sizeFor(const Tile& tile) const {
    const std::shared_ptr<const Image> image = tile.image.lock();
    glm::ivec2 size(image->width(), image->height());
    while (std::max(size.x, size.y) > longestImageSide_) size = (size + 1) / 2;
    return size;
}

bool ImageAtlas::place(Tile& tile) {
    const glm::ivec2 size = sizeFor(tile);
    const int width = tileSideFor(size.x), height = tileSideFor(size.y);
    const auto startOn = [&](const Shelf& shelf) { return alignedInAtlas(shelf.usedWidth, std::min(width, height)); };
    auto shelf = std::ranges::find_if(
        shelves_, [&](const Shelf& known) { return known.height == height && startOn(known) + width <= side_; });
    if (shelf == shelves_.end()) {
        const int y = shelves_.empty() ? 0 : alignedInAtlas(shelves_.back().y + shelves_.back().height, height);
        if (y + height > side_ || width > side_) return false;
        shelf = shelves_.insert(shelf, {y, height, 0});
    }
    tile.area = {startOn(*shelf), shelf->y, width, height};
    tile.size = size;
    shelf->usedWidth = tile.area.x + width;
    return true;
}

void ImageAtlas::packAgain(IRenderer& renderer) {
    std::erase_if(tiles_, [](const auto& entry) { return !entry.second.isWanted; });
    std::vector<Tile*> tallestFirst;
    tallestFirst.reserve(tiles_.size());
    for (auto& [image, tile] : tiles_) tallestFirst.push_back(&tile);
    const auto allFit = [&] {
        shelves_.clear();
        std::ranges::sort(tallestFirst, std::greater(), [&](const Tile* tile) { return sizeFor(*tile).y; });
        return std::ranges::all_of(tallestFirst, [&](Tile* tile) { return place(*tile); });
    };

    const int largestSide = std::min(largestAtlasSide, renderer.capabilities().maxTextureSize);
    side_ = smallestAtlasSide;
    longestImageSide_ = largestSide;
    while (!allFit()) {
        if (side_ < largestSide)
            side_ *= 2;
        else if (longestImageSide_ > 1)
            longestImageSide_ /= 2;
        else
            fail(ErrorCode::LimitExceeded, tiles_.size(), " images do not fit in one texture");
    }
    for (Tile* tile : tallestFirst) tile->isStale = true;
    texture_ = renderer.createTexture({.width = side_, .height = side_, .format = atlasFormat, .levels = 0});
}

void ImageAtlas::draw(PassContext& context, const Tile& tile) const {
    const Owned<TextureId> source = createTexture(context.renderer, *tile.image.lock());
    // What the tile has to spare repeats the image's edge.
    const SampledTexture clamped{source, context.renderer.sampler({{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp}})};
    const glm::vec2 tileOverImage = glm::vec2(tile.area.width, tile.area.height) / glm::vec2(tile.size);
    context.begin({.colors = {PassTexture{{texture_}, {atlasFormat, glm::ivec2(side_)}}}, .viewport = tile.area});
    context.drawScreen({"sheaf/game_effects/atlas_tile.frag"}, {{"source", clamped}, {"tileOverImage", tileOverImage}});
}

} // namespace sheaf
