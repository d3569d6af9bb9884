#pragma once

#include <sheaf/core/math.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// What all block formats have in common.
namespace sheaf::blocks {

using Texel = glm::u8vec4;
/// The texels of a block of 4x4, row by row from the top.
using Tile = std::array<Texel, 16>;

/// What the specifications ask for in place of a block that breaks their rules.
constexpr Texel errorColor(255, 0, 255, 255);

/// `count` bits of `value`, from bit `first` up.
constexpr int bitsOf(std::uint64_t value, int first, int count = 1) {
    return static_cast<int>(value >> first & ((std::uint64_t{1} << count) - 1));
}

/// Widens a number to `wanted` bits by repeating its own, so that the largest stays the largest.
constexpr int widen(int value, int bits, int wanted = 8) {
    int wide = value << (wanted - bits);
    for (int filled = bits; filled < wanted; filled *= 2) wide |= wide >> filled;
    return wide;
}

/// Eight bytes, the first of which is the lowest.
inline std::uint64_t loadWord(const std::byte* bytes) {
    std::uint64_t word = 0;
    for (int i = 0; i < 8; ++i) word |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    return word;
}

inline void storeWord(std::uint64_t word, std::byte* bytes) {
    for (int i = 0; i < 8; ++i) bytes[i] = static_cast<std::byte>(word >> (8 * i));
}

/// The same bits in the opposite order.
constexpr std::uint64_t reversed(std::uint64_t word) {
    std::uint64_t mask = ~std::uint64_t{0};
    for (int half = 32; half > 0; half /= 2) {
        mask ^= mask << half;
        word = (word >> half & mask) | (word & mask) << half;
    }
    return word;
}

/// The 128 bits of a block, which are read or written from the lowest up. Zeros follow them.
struct Bits {
    std::uint64_t low = 0, high = 0;
    int position = 0;

    [[nodiscard]] static Bits load(const std::byte* block) { return {loadWord(block), loadWord(block + 8)}; }
    void store(std::byte* block) const {
        storeWord(low, block);
        storeWord(high, block + 8);
    }

    [[nodiscard]] int at(int first, int count) const {
        if (first >= 128) return 0;
        if (first >= 64) return bitsOf(high, first - 64, count);
        // Two shifts, since one of 64 is not defined.
        return bitsOf(low >> first | high << 1 << (63 - first), 0, count);
    }
    int take(int count) {
        position += count;
        return at(position - count, count);
    }
    void put(int value, int count) {
        const auto bits = static_cast<std::uint64_t>(bitsOf(value, 0, count));
        if (position < 64) {
            low |= bits << position;
            high |= bits >> 1 >> (63 - position);
        } else if (position < 128) {
            high |= bits << (position - 64);
        }
        position += count;
    }
    /// Read from the other end.
    [[nodiscard]] Bits mirrored() const { return {reversed(high), reversed(low)}; }
};

} // namespace sheaf::blocks
