#pragma once

#include "loaders/image/textures/huffman.hpp"

#include <sheaf/core/math.hpp>

#include <optional>

namespace sheaf::basis {

/// One half of an ETC1 block.
using HalfBlock = std::array<std::byte, 4>;

/// The codes with which every slice of a file is written.
struct SliceCodes {
    explicit SliceCodes(BitReader bits)
        : predictions(bits), colorSteps(bits), patterns(bits), patternRuns(bits), historySize(bits.take(13)) {}

    HuffmanCode predictions, colorSteps, patterns, patternRuns;
    int historySize;
};

/// The global data of a KTX2 file that is compressed with BasisLZ. Each block of such a file is one entry from a book
/// of colours, which the specification calls endpoints, and one from a book of patterns, which it calls selectors.
class Codebooks {
public:
    /// `imageCount` is that of all levels, layers, faces and slices.
    Codebooks(std::span<const std::byte> globalData, std::uint64_t imageCount);

    /// The ETC1S blocks of an image, from the bytes of its level. With alpha, each block follows that of its alpha.
    [[nodiscard]] std::vector<std::byte> decodeImage(std::uint64_t image, std::span<const std::byte> level,
                                                     glm::ivec2 blockCounts, bool hasAlpha) const;

private:
    std::span<const std::byte> imageDescriptions_;
    std::vector<HalfBlock> colors_, patterns_;
    std::optional<SliceCodes> codes_;
};

} // namespace sheaf::basis
