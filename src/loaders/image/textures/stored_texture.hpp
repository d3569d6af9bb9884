#pragma once

#include "loaders/image/image_plan.hpp"
#include "loaders/image/textures/texel_layout.hpp"

#include <optional>

// What DDS and KTX2 share: both hold levels of pixels, or of blocks, in a format that devices have.
namespace sheaf {

struct StoredFormat {
    /// Nothing if the pixels are as `texels` says.
    std::optional<BlockFormat> blocks;
    TexelLayout texels;
    glm::ivec2 blockSize{4};
    bool isOpaque = false;
    /// BC4 and BC5 whose values run from -1 to 1.
    bool isSigned = false;
};

/// The first picture of a texture file, whose size has been checked against the limits.
class StoredTexture {
public:
    /// Gives the bytes of a level, which must be `size` many. They lie in the file, or else the result owns them.
    using LevelReader = std::function<FileData(int level, std::size_t size)>;

    StoredTexture(const StoredFormat& format, std::uint32_t width, std::uint32_t height, std::string_view kind,
                  LoadContext& context);

    [[nodiscard]] const ImagePlan& plan() const { return plan_; }
    /// How many of the levels that a file claims are of use.
    [[nodiscard]] int usefulLevels(std::uint32_t claimed) const;
    [[nodiscard]] std::size_t levelBytes(int level) const;

    /// Blocks stay as they are, and the image keeps a copy of `file`, which is saved under `extension`. Other pixels
    /// are converted, and their mipmaps are not read.
    [[nodiscard]] std::shared_ptr<Image> read(int levels, const LevelReader& readLevel, std::span<const std::byte> file,
                                              std::string_view extension) const;

private:
    [[nodiscard]] std::shared_ptr<Image> readBlocks(int levels, const LevelReader& readLevel,
                                                    std::span<const std::byte> file, std::string_view extension) const;
    [[nodiscard]] std::shared_ptr<Image> decodeAndShrink(const Blocks& blocks) const;

    StoredFormat format_;
    /// With no levels.
    Blocks shape_;
    ImagePlan plan_;
};

} // namespace sheaf
