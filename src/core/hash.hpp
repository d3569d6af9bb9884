#pragma once

#include <cstdint>

namespace sheaf {

/// Mixes `value` into a running hash.
[[nodiscard]] constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value) {
    const std::uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return product ^ (product >> 32);
}

} // namespace sheaf
