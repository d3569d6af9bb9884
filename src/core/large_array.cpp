#include "core/large_array.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sheaf {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    if (std::align(hugePage, hugePage, memory, bytes)) madvise(memory, bytes - bytes % hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace sheaf
