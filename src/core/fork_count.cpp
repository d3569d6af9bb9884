#include "core/fork_count.hpp"

#include <atomic>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace sheaf {

std::uint32_t forkCount() {
    static std::atomic<std::uint32_t> forks = 0;
#ifndef _WIN32
    [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, [] { ++forks; });
#endif
    return forks;
}

} // namespace sheaf
