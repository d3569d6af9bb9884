#include <sheaf/resource/blocks.hpp>

#include "core/text.hpp"

#include <bit>

namespace sheaf {
namespace {

int sideAt(int side, int level) {
    return std::max(1, side >> std::clamp(level, 0, 31));
}

std::size_t blocksAlong(int pixels, int blockSide) {
    return std::size_t(pixels - 1) / std::size_t(std::max(blockSide, 1)) + 1;
}

} // namespace

std::size_t Blocks::blockBytes() const {
    using enum BlockFormat;
    return format == Bc1 || format == Bc4 || format == Etc2 || format == Etc1s ? 8 : 16;
}

std::size_t Blocks::rowBytes(int level) const {
    return blocksAlong(sideAt(width, level), blockWidth) * blockBytes();
}

std::size_t Blocks::levelBytes(int level) const {
    return blocksAlong(sideAt(height, level), blockHeight) * rowBytes(level);
}

int Blocks::fullLevelCount() const {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max({width, height, 1}))));
}

Blocks Blocks::fromLevel(int level) const {
    if (level < 0 || level >= std::ssize(levels)) fail(ErrorCode::InvalidArgument, "the blocks have no level ", level);
    Blocks rest = *this;
    rest.width = sideAt(width, level);
    rest.height = sideAt(height, level);
    rest.levels.erase(rest.levels.begin(), rest.levels.begin() + level);
    if (level > 0) rest.file = {};
    return rest;
}

} // namespace sheaf
