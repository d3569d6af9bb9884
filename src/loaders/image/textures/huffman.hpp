#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The entropy coding of BasisLZ, as an appendix of the KTX specification defines it.
namespace sheaf::basis {

[[noreturn]] void failAsCorrupt();

/// Reads from the lowest bit of each byte up. Throws at the end.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    /// The next 16 bits, or zeros in place of those that are not there.
    [[nodiscard]] unsigned peek() {
        for (; count_ <= 56 && !rest_.empty(); count_ += 8, rest_ = rest_.subspan(1))
            buffer_ |= std::to_integer<std::uint64_t>(rest_.front()) << count_;
        return static_cast<unsigned>(buffer_ & 0xFFFF);
    }
    /// Up to 16.
    int take(int count) {
        const unsigned bits = peek() & ((1u << count) - 1);
        if (count > count_) failAsCorrupt();
        buffer_ >>= count;
        count_ -= count;
        return static_cast<int>(bits);
    }
    /// A number in pieces of `pieceBits`, each followed by a bit that says whether there is another.
    std::uint64_t takeInPieces(int pieceBits);

private:
    std::span<const std::byte> rest_;
    std::uint64_t buffer_ = 0;
    int count_ = 0;
};

/// A canonical Huffman code, as in Deflate.
class HuffmanCode {
public:
    /// Reads the length of each symbol's code.
    explicit HuffmanCode(BitReader& bits);

    [[nodiscard]] int takeSymbol(BitReader& bits) const {
        const Entry entry = entries_[bits.peek() & (entries_.size() - 1)];
        if (entry.length == 0) failAsCorrupt();
        bits.take(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        std::uint16_t symbol = 0, length = 0;
    };

    explicit HuffmanCode(const std::vector<int>& lengths);
    [[nodiscard]] static std::vector<int> takeLengths(BitReader& bits);

    /// By as many of the next bits as the longest code has.
    std::vector<Entry> entries_;
};

} // namespace sheaf::basis
