#include "core/large_array.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sheaf {

#ifdef __linux__
namespace {

/// A multiple of the ordinary page on every processor.
constexpr std::size_t widestPage = 64 << 10;

/// For the whole pages within a range.
void advise(void* memory, std::size_t bytes, std::size_t page, int advice) {
    if (std::align(page, page, memory, bytes)) madvise(memory, bytes - bytes % page, advice);
}

} // namespace
#endif

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    advise(memory, bytes, hugePage, MADV_HUGEPAGE);
#endif
}

void touchPages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    advise(memory, bytes, widestPage, MADV_POPULATE_WRITE);
#endif
}

void discardPages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    advise(memory, bytes, widestPage, MADV_DONTNEED);
#endif
}

} // namespace sheaf
