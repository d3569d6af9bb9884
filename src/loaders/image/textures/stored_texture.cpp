#include "loaders/image/textures/stored_texture.hpp"

#include "core/sizes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace sheaf {
namespace {

/// The channels that an image of such blocks has.
ImageFormat decodedFormatOfBlocks(Blocks blocks) {
    const int width = std::exchange(blocks.width, 1), height = std::exchange(blocks.height, 1);
    const std::array<std::byte, 16> block{};
    blocks.levels = {std::span(block).first(blocks.blockBytes())};
    ImageFormat format = Image(std::move(blocks)).format();
    format.width = width;
    format.height = height;
    return format;
}

/// Moves the two ends of each BC4 block from -1..1 to 0..1, which keeps their order and so the block's mode.
FileData asUnsigned(std::span<const std::byte> level) {
    std::vector<std::byte> blocks(level.begin(), level.end());
    for (std::size_t at = 0; at < blocks.size(); at += 8) {
        for (std::byte& end : std::span(blocks).subspan(at, 2)) {
            const int value = std::max<int>(std::bit_cast<std::int8_t>(end), -127);
            end = static_cast<std::byte>(((value + 127) * 255 + 127) / 254);
        }
    }
    return FileData::from(std::move(blocks));
}

} // namespace

StoredTexture::StoredTexture(const StoredFormat& format, std::uint32_t width, std::uint32_t height,
                             std::string_view kind, LoadContext& context)
    : format_(format), shape_{format.blocks.value_or(BlockFormat::Bc1),
                              clampSide(width),
                              clampSide(height),
                              format.blockSize.x,
                              format.blockSize.y,
                              format.isOpaque},
      plan_(format.blocks ? decodedFormatOfBlocks(shape_) : format.texels.decodedFormat(shape_.width, shape_.height),
            kind, context) {}

int StoredTexture::usefulLevels(std::uint32_t claimed) const {
    return format_.blocks ? static_cast<int>(std::clamp<std::uint32_t>(claimed, 1, shape_.fullLevelCount())) : 1;
}

std::size_t StoredTexture::levelBytes(int level) const {
    return format_.blocks ? shape_.levelBytes(level) : toSize(plan_.storedPixels() * format_.texels.bytes);
}

std::shared_ptr<Image> StoredTexture::read(int levels, const LevelReader& readLevel, std::span<const std::byte> file,
                                           std::string_view extension) const {
    if (format_.blocks) return readBlocks(levels, readLevel, file, extension);
    const FileData texels = readLevel(0, levelBytes(0));
    const TexelConverter converter(format_.texels);
    const std::size_t rowBytes = std::size_t(shape_.width) * format_.texels.bytes;
    return plan_.collect(
        [&](int y, std::byte* row) { converter.convertRow(&texels.bytes[y * rowBytes], shape_.width, row); });
}

std::shared_ptr<Image> StoredTexture::readBlocks(int levels, const LevelReader& readLevel,
                                                 std::span<const std::byte> file, std::string_view extension) const {
    // An image that is too large starts at a mipmap, if it has the one that is wanted.
    const int halvings = std::countr_zero(static_cast<unsigned>(plan_.factor()));
    const bool hasWantedLevel = halvings < levels;
    const int first = hasWantedLevel ? halvings : 0, end = hasWantedLevel ? levels : 1;

    const auto owned = std::make_shared<std::vector<FileData>>();
    const auto keep = [&](FileData data) { return owned->emplace_back(std::move(data)).bytes; };
    const auto copyOf = [](std::span<const std::byte> bytes) { return FileData::from({bytes.begin(), bytes.end()}); };
    Blocks blocks = shape_;
    blocks.owner = owned;
    if (halvings == 0) {
        blocks.file = keep(copyOf(file));
        blocks.fileExtension = extension;
    }
    blocks.levels.resize(end);
    for (int level = first; level < end; ++level) {
        const FileData data = readLevel(level, levelBytes(level));
        if (format_.isSigned)
            blocks.levels[level] = keep(asUnsigned(data.bytes));
        else if (data.owner || !hasWantedLevel)
            blocks.levels[level] = keep(data);
        else if (halvings == 0)
            blocks.levels[level] = blocks.file.subspan(data.bytes.data() - file.data(), data.bytes.size());
        else
            blocks.levels[level] = keep(copyOf(data.bytes));
    }
    if (!hasWantedLevel) return decodeAndShrink(blocks);
    plan_.announce();
    return std::make_shared<Image>(blocks.fromLevel(first));
}

std::shared_ptr<Image> StoredTexture::decodeAndShrink(const Blocks& blocks) const {
    Blocks strip = blocks;
    strip.height = blocks.blockHeight;
    std::optional<Image> decoded;
    const std::size_t rowBytes = plan_.stored().rowBytes();
    return plan_.collect([&](int y, std::byte* row) {
        if (y % strip.height == 0) {
            strip.levels = {blocks.levels.front().subspan(y / strip.height * blocks.rowBytes(), blocks.rowBytes())};
            decoded.emplace(strip);
        }
        std::memcpy(row, &decoded->pixels()[y % strip.height * rowBytes], rowBytes);
    });
}

} // namespace sheaf
