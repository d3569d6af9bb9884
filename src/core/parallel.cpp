#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace sheaf {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::size_t failedAt = count;

    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                body(i);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (i < failedAt) {
                    failedAt = i;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        const std::size_t threads = count > 1 ? std::min<std::size_t>(count, std::thread::hardware_concurrency()) : 1;
        std::vector<std::future<void>> helpers;
        for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, work));
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

} // namespace sheaf
