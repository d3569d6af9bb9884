#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace sheaf {

/// The number whose bytes start at `bytes`, which need not be aligned.
template <class T>
[[nodiscard]] T readNumber(const void* bytes, std::endian order = std::endian::little) {
    std::array<unsigned char, sizeof(T)> copy{};
    std::memcpy(copy.data(), bytes, sizeof(T));
    if (order != std::endian::native) std::ranges::reverse(copy);
    return std::bit_cast<T>(copy);
}

} // namespace sheaf
