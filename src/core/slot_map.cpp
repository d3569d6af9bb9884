#include "core/slot_map.hpp"

#include <atomic>

namespace sheaf {

std::uint32_t firstGeneration() {
    // Multiples of the golden ratio stay as far apart as can be, however many there are.
    static std::atomic<std::uint32_t> owners = 0;
    return (++owners * 0x9E3779B9U) | 1U;
}

} // namespace sheaf
