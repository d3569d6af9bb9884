#include "core/large_array.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sheaf {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (bytes >= 2 * hugePage && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes - bytes % hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace sheaf
