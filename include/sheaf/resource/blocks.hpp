#pragma once

#include <sheaf/export.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// A compression that gives each small rectangle of pixels the same number of bytes.
enum class BlockFormat {
    Bc1,        ///< DXT1.
    Bc2,        ///< DXT3.
    Bc3,        ///< DXT5.
    Bc4,        ///< Grey.
    Bc5,        ///< X and Y of a normal, from which Z is worked out.
    Bc6h,       ///< Floats of 0 or more.
    Bc6hSigned, ///< Floats.
    Bc7,        ///< Colour and alpha.
    Etc2,       ///< Or ETC1, which is a part of it.
    Etc2Alpha,  ///< An EAC block for alpha, and then one of `Etc2`.
    Astc,       ///< The low dynamic range profile. It alone has blocks of other sizes than 4x4.
    Etc1s,      ///< Basis Universal's part of ETC1, with one colour and table to a block.
    Etc1sAlpha, ///< A block of `Etc1s` whose green is the alpha, and then one for the colour.
    Uastc,      ///< Basis Universal's part of ASTC.
};

/// The pixels of an image and of its mipmaps, block-compressed. Cheap to copy.
struct SHEAF_API Blocks {
    BlockFormat format = BlockFormat::Bc1; ///< Of every level.
    int width = 0;                         ///< Of the largest level, in pixels.
    int height = 0;                        ///< Of the largest level, in pixels.
    int blockWidth = 4;                    ///< In pixels.
    int blockHeight = 4;                   ///< In pixels.
    bool isOpaque = false;                 ///< Whether to ignore the alpha that the blocks may have.
    /// The largest first, and each further one half the size, rounded down. Rows of blocks run from the top.
    std::vector<std::span<const std::byte>> levels;

    /// A file that loads as exactly these blocks, or nothing. Saving a model or a material copies it.
    std::span<const std::byte> file;
    std::string fileExtension; ///< Of `file`, with its dot.
    /// Keeps `levels` and `file` alive. They must not change.
    std::shared_ptr<const void> owner;

    /// 8 or 16.
    [[nodiscard]] std::size_t blockBytes() const;
    /// Of one row of blocks in a level.
    [[nodiscard]] std::size_t rowBytes(int level = 0) const;
    /// What a level needs.
    [[nodiscard]] std::size_t levelBytes(int level = 0) const;
    /// How many levels it takes to reach one pixel.
    [[nodiscard]] int fullLevelCount() const;
    /// The same without the levels before `level`, and so without a `file` unless that is 0.
    [[nodiscard]] Blocks fromLevel(int level) const;
};

} // namespace sheaf
