#include "loaders/image/textures/basis_lz.hpp"

#include "core/sizes.hpp"

#include "core/large_array.hpp"
#include "loaders/common/byte_order.hpp"

namespace sheaf::basis {
namespace {

constexpr std::size_t globalHeaderBytes = 20, descriptionBytes = 20;

std::span<const std::byte> partOf(std::span<const std::byte> bytes, std::uint64_t start, std::uint64_t length) {
    if (start > bytes.size() || length > bytes.size() - start) failAsCorrupt();
    return bytes.subspan(toSize(start), toSize(length));
}

/// Each is a base colour of 5 bits a channel and a table of shades, given as steps from the one before.
std::vector<HalfBlock> takeColorBook(BitReader bits, int count) {
    const std::array stepCodes{HuffmanCode(bits), HuffmanCode(bits), HuffmanCode(bits)};
    const HuffmanCode tableCode(bits);
    const bool isGrey = bits.take(1) != 0;
    std::vector<HalfBlock> book(count);
    glm::ivec3 color(16);
    int table = 0;
    for (HalfBlock& entry : book) {
        table = (table + tableCode.takeSymbol(bits)) % 8;
        for (int channel = 0; channel < 3; ++channel) {
            int& value = color[channel];
            const HuffmanCode& code = stepCodes[value < 10 ? 0 : value < 22 ? 1 : 2];
            value = isGrey && channel > 0 ? color[0] : (value + code.takeSymbol(bits)) % 32;
            entry[channel] = static_cast<std::byte>(value << 3);
        }
        // Both halves of the block have that table, and the second has no difference from the first.
        constexpr int isDifferential = 2;
        entry[3] = static_cast<std::byte>(table << 5 | table << 2 | isDifferential);
    }
    return book;
}

/// From a byte for each row, with shades from dark to bright, to ETC1's two planes of bits, column by column.
HalfBlock toEtcIndices(const std::array<int, 4>& rows) {
    constexpr std::array<std::uint32_t, 4> bitsOfShade{0x10001, 0x10000, 0, 1};
    std::uint32_t planes = 0;
    for (int y = 0; y < 4; ++y)
        for (int x = 0; x < 4; ++x) planes |= bitsOfShade[rows[y] >> (2 * x) & 3] << (4 * x + y);
    HalfBlock half{};
    for (int i = 0; i < 4; ++i) half[i] = static_cast<std::byte>(planes >> (24 - 8 * i));
    return half;
}

std::vector<HalfBlock> takePatternBook(BitReader bits, int count) {
    if (bits.take(2) != 0) failAsCorrupt();
    std::optional<HuffmanCode> changeCode;
    if (const bool isRaw = bits.take(1) != 0; !isRaw) changeCode.emplace(bits);
    std::vector<HalfBlock> book;
    std::array<int, 4> rows{};
    while (std::ssize(book) < count) {
        for (int& row : rows) row = changeCode && !book.empty() ? row ^ changeCode->takeSymbol(bits) : bits.take(8);
        book.push_back(toEtcIndices(rows));
    }
    return book;
}

/// Gives the colour of each block of a slice in turn: that of a neighbour, or a step through the book from the last.
class ColorReader {
public:
    ColorReader(const SliceCodes& codes, int colorCount, int width)
        : codes_(codes), colorCount_(colorCount), row_(width), rowAbove_(width), groups_((width + 1) / 2) {}

    int take(BitReader& bits, int x, int y) {
        if (x == 0) row_.swap(rowAbove_);
        // One symbol says, in two bits each, where the four blocks of a square get their colours.
        if (x % 2 == 0 && y % 2 == 0) groups_[x / 2] = takeGroup(bits);
        enum Source { Left, Above, AboveLeft, Step };
        const int source = groups_[x / 2] >> (4 * (y % 2) + 2 * (x % 2)) & 3;
        if ((x == 0 && (source == Left || source == AboveLeft)) || (y == 0 && (source == Above || source == AboveLeft)))
            failAsCorrupt();
        if (source == Above) last_ = rowAbove_[x];
        if (source == AboveLeft) last_ = rowAbove_[x - 1];
        if (source == Step) last_ += codes_.colorSteps.takeSymbol(bits);
        if (last_ >= colorCount_) last_ -= colorCount_;
        if (last_ >= colorCount_) failAsCorrupt();
        return row_[x] = last_;
    }

private:
    int takeGroup(BitReader& bits) {
        constexpr int runSymbol = 256, shortestRun = 3;
        if (repeats_ == 0) {
            const int symbol = codes_.predictions.takeSymbol(bits);
            if (symbol != runSymbol) return lastGroup_ = symbol;
            repeats_ = bits.takeInPieces(4) + shortestRun;
        }
        --repeats_;
        return lastGroup_;
    }

    const SliceCodes& codes_;
    int colorCount_, last_ = 0, lastGroup_ = 0;
    std::uint64_t repeats_ = 0;
    std::vector<int> row_, rowAbove_, groups_;
};

/// Gives the pattern of each block in turn: one from the book, or from a history in which those in use move forward.
class PatternReader {
public:
    PatternReader(const SliceCodes& codes, int patternCount)
        : codes_(codes), patternCount_(patternCount), history_(codes.historySize), next_(history_.size() / 2) {}

    int take(BitReader& bits) {
        if (repeats_ == 0) {
            const int symbol = codes_.patterns.takeSymbol(bits);
            if (symbol < patternCount_) return remember(symbol);
            if (symbol < patternCount_ + codes_.historySize) return recall(symbol - patternCount_);
            if (symbol > patternCount_ + codes_.historySize || history_.empty()) failAsCorrupt();
            constexpr int longRunSymbol = 63, shortestRun = 3;
            const int run = codes_.patternRuns.takeSymbol(bits);
            repeats_ = (run == longRunSymbol ? bits.takeInPieces(7) : run) + shortestRun;
        }
        --repeats_;
        return history_.front();
    }

private:
    /// New ones go round the second half of the history.
    int remember(int pattern) {
        if (history_.empty()) return pattern;
        history_[next_++] = pattern;
        if (next_ == history_.size()) next_ = history_.size() / 2;
        return pattern;
    }

    int recall(int place) {
        std::swap(history_[place], history_[place / 2]);
        return history_[place / 2];
    }

    const SliceCodes& codes_;
    int patternCount_;
    std::vector<int> history_;
    std::size_t next_;
    std::uint64_t repeats_ = 0;
};

} // namespace

Codebooks::Codebooks(std::span<const std::byte> globalData, std::uint64_t imageCount) {
    std::uint64_t position = 0;
    const auto take = [&](std::uint64_t length) {
        position += length;
        return partOf(globalData, position - length, length);
    };
    const std::byte* header = take(globalHeaderBytes).data();
    if (imageCount > globalData.size()) failAsCorrupt();
    imageDescriptions_ = take(imageCount * descriptionBytes);
    colors_ = takeColorBook(BitReader(take(readNumber<std::uint32_t>(header + 4))), readNumber<std::uint16_t>(header));
    patterns_ =
        takePatternBook(BitReader(take(readNumber<std::uint32_t>(header + 8))), readNumber<std::uint16_t>(header + 2));
    codes_.emplace(BitReader(take(readNumber<std::uint32_t>(header + 12))));
    if (colors_.empty() || patterns_.empty()) failAsCorrupt();
}

std::vector<std::byte> Codebooks::decodeImage(std::uint64_t image, std::span<const std::byte> level,
                                              glm::ivec2 blockCounts, bool hasAlpha) const {
    const std::byte* description = partOf(imageDescriptions_, image * descriptionBytes, descriptionBytes).data();
    constexpr std::size_t blockBytes = 2 * sizeof(HalfBlock);
    const int slices = hasAlpha ? 2 : 1;
    std::vector<std::byte> blocks;
    reserveLarge(blocks, std::size_t(blockCounts.x) * blockCounts.y * slices * blockBytes);

    struct Slice {
        BitReader bits;
        ColorReader colors;
        PatternReader patterns;
    };
    std::vector<Slice> readers;
    for (int slice = slices - 1; slice >= 0; --slice) {
        const std::byte* place = description + 4 + 8 * slice;
        const auto bytes = partOf(level, readNumber<std::uint32_t>(place), readNumber<std::uint32_t>(place + 4));
        readers.push_back({BitReader(bytes), ColorReader(*codes_, static_cast<int>(colors_.size()), blockCounts.x),
                           PatternReader(*codes_, static_cast<int>(patterns_.size()))});
    }
    for (int y = 0; y < blockCounts.y; ++y) {
        std::size_t at = blocks.size();
        blocks.resize(at + blockCounts.x * slices * blockBytes);
        for (int x = 0; x < blockCounts.x; ++x) {
            for (Slice& slice : readers) {
                std::ranges::copy(colors_[slice.colors.take(slice.bits, x, y)], &blocks[at]);
                std::ranges::copy(patterns_[slice.patterns.take(slice.bits)], &blocks[at + sizeof(HalfBlock)]);
                at += blockBytes;
            }
        }
    }
    return blocks;
}

} // namespace sheaf::basis
