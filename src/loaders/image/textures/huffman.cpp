#include "loaders/image/textures/huffman.hpp"

#include "core/text.hpp"

namespace sheaf::basis {
namespace {

constexpr int longestCode = 16;

unsigned reversedCode(unsigned code, int length) {
    unsigned reversed = 0;
    for (int i = 0; i < length; ++i) reversed = reversed << 1 | (code >> i & 1);
    return reversed;
}

} // namespace

void failAsCorrupt() {
    fail(ErrorCode::InvalidData, "the Basis data of the KTX2 image is corrupt");
}

std::uint64_t BitReader::takeInPieces(int pieceBits) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 32; shift += pieceBits) {
        number |= static_cast<std::uint64_t>(take(pieceBits)) << shift;
        if (take(1) == 0) return number;
    }
    failAsCorrupt();
}

HuffmanCode::HuffmanCode(BitReader& bits) : HuffmanCode(takeLengths(bits)) {}

HuffmanCode::HuffmanCode(const std::vector<int>& lengths) {
    std::array<unsigned, longestCode + 1> counts{}, nextCode{};
    int longest = 0;
    for (const int length : lengths) {
        counts[length] += length > 0 ? 1 : 0;
        longest = std::max(longest, length);
    }
    for (int length = 1; length <= longest; ++length) {
        nextCode[length] = 2 * (nextCode[length - 1] + counts[length - 1]);
        if (nextCode[length] + counts[length] > 1u << length) failAsCorrupt();
    }
    entries_.resize(std::size_t{1} << longest);
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        const int length = lengths[symbol];
        if (length <= 0) continue;
        // A code is read from its highest bit, and any bits may follow it.
        for (std::size_t at = reversedCode(nextCode[length]++, length); at < entries_.size(); at += 1u << length)
            entries_[at] = {static_cast<std::uint16_t>(symbol), static_cast<std::uint16_t>(length)};
    }
}

/// The lengths have a code of their own, whose symbols after 16 stand for runs.
std::vector<int> HuffmanCode::takeLengths(BitReader& bits) {
    const std::size_t symbolCount = bits.take(14);
    if (symbolCount == 0) return {};
    constexpr std::array order{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    const int given = bits.take(5);
    if (given > std::ssize(order)) failAsCorrupt();
    std::vector<int> ownLengths(order.size());
    for (int i = 0; i < given; ++i) ownLengths[order[i]] = bits.take(3);
    const HuffmanCode ownCode(ownLengths);

    struct Run {
        bool repeatsLast;
        int shortest, countBits;
    };
    constexpr Run runs[] = {{false, 3, 3}, {false, 11, 7}, {true, 3, 2}, {true, 7, 7}};
    std::vector<int> lengths;
    while (lengths.size() < symbolCount) {
        const int symbol = ownCode.takeSymbol(bits);
        if (symbol <= longestCode) {
            lengths.push_back(symbol);
            continue;
        }
        const Run& run = runs[symbol - longestCode - 1];
        if (run.repeatsLast && lengths.empty()) failAsCorrupt();
        const int length = run.repeatsLast ? lengths.back() : 0;
        lengths.resize(lengths.size() + run.shortest + bits.take(run.countBits), length);
    }
    if (lengths.size() != symbolCount) failAsCorrupt();
    return lengths;
}

} // namespace sheaf::basis
