#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/pixel_edits.hpp"
#include "loaders/image/textures/dds.hpp"

namespace sheaf {
namespace {

/// Leaves in `rest` what follows the header.
dds::Header takeDdsHeader(std::span<const std::byte>& rest) {
    dds::Header header{};
    for (int field = 0; field < (dds::hasCode(header, "DX10") ? dds::FieldCount : dds::LegacyFieldCount); ++field) {
        if (rest.size() < sizeof(std::uint32_t)) failAsCutShort("DDS");
        header[field] = readNumber<std::uint32_t>(rest.data());
        rest = rest.subspan(sizeof(std::uint32_t));
    }
    return header;
}

bool isDdsVolume(const dds::Header& header) {
    constexpr std::uint32_t volumeCap = 0x200000, threeDimensions = 4;
    return header[dds::Depth] > 1 &&
           ((header[dds::Caps2] & volumeCap) != 0 || header[dds::Dimension] == threeDimensions);
}

bool isDdsCubeOrArray(const dds::Header& header) {
    constexpr std::uint32_t cubeCap = 0x200, cubeFlag = 0x4;
    return (header[dds::Caps2] & cubeCap) != 0 || (header[dds::MiscFlags] & cubeFlag) != 0 ||
           header[dds::ArraySize] > 1;
}

/// Doom 3's normal maps keep red in the place of alpha, which is stored more exactly.
std::shared_ptr<Image> withRedFromAlpha(const Image& image) {
    return std::make_shared<Image>(paintImage({image.width(), image.height(), 3}, [&](int x, int y) {
        const glm::vec4 stored = image.pixel(x, y);
        return glm::vec4(stored.a, stored.g, stored.b, 1);
    }));
}

} // namespace

std::shared_ptr<Image> decodeDds(const FileData& data, LoadContext& context) {
    std::span<const std::byte> rest = data.bytes;
    const dds::Header header = takeDdsHeader(rest);
    constexpr std::uint32_t multipliedAlpha = 2, unusedAlpha = 3;
    const std::uint32_t alphaMode = header[dds::AlphaMode] & 7;
    StoredFormat format = dds::formatOf(header);
    if (alphaMode == unusedAlpha) {
        format.isOpaque = true;
        if (format.texels.masks[0] != 0) format.texels.masks[3] = 0;
    }
    const StoredTexture texture(format, header[dds::Width], header[dds::Height], "DDS", context);
    texture.plan().checkFileSize(data.bytes.size(), data.bytes.size() - rest.size() + texture.levelBytes(0));

    // The first face or layer comes first, with all its mipmaps. A volume has all slices of a level together.
    const int claimed = texture.usefulLevels(isDdsVolume(header) ? 1 : header[dds::LevelCount]);
    std::vector<std::span<const std::byte>> levels;
    for (int level = 0; level < claimed && texture.levelBytes(level) <= rest.size(); ++level) {
        levels.push_back(rest.first(texture.levelBytes(level)));
        rest = rest.subspan(levels.back().size());
    }
    const auto found = static_cast<int>(levels.size());
    if (found < claimed)
        context.warn(
            concat("the DDS image has only ", found, " of its ", claimed, " levels; the file may be incomplete"));
    if (isDdsVolume(header) || isDdsCubeOrArray(header))
        context.warn("the DDS file holds a cube, an array or a volume, of which only the first picture is read");

    const auto readLevel = [&](int level, std::size_t /*size*/) { return FileData{levels[level]}; };
    std::shared_ptr<Image> image = texture.read(found, readLevel, data.bytes, ".dds");
    if (dds::hasCode(header, "RXGB")) return withRedFromAlpha(*image);
    if (alphaMode == multipliedAlpha || dds::hasCode(header, "DXT2") || dds::hasCode(header, "DXT4"))
        return dividedByAlpha(*image);
    // Only a header with masks leaves it open whether the alpha means anything.
    return (header[dds::FormatFlags] & dds::hasFourCc) != 0 ? image : opaqueIfInvisible(std::move(image));
}

} // namespace sheaf
