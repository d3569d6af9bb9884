#pragma once

#include <sheaf/export.hpp>

#include <cstddef>
#include <functional>
#include <memory>

// All of Sheaf's background and parallel work runs on one pool of threads, which exist only while there is work.
namespace sheaf {

/// The most threads that the pool runs. It starts as the environment's `SHEAF_THREADS`, or else the number of cores.
[[nodiscard]] SHEAF_API unsigned threadLimit();
/// For the whole process. With 0, work is done by the thread that waits for it or asks whether it is done.
SHEAF_API void setThreadLimit(unsigned threads);

/// Calls `body(i)` for every `i` below `count`, on this thread and the pool's free ones, and returns when all are done.
/// It suits work of a millisecond or more. If calls throw, that of the lowest `i` is rethrown.
SHEAF_API void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Work that runs in the background when one of the pool's threads is free. Safe from several threads.
class SHEAF_API Task {
public:
    /// Tasks start in the order in which they are made.
    explicit Task(std::function<void()> work);
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    /// Drops work that has not started, and waits for work that has.
    ~Task();

    /// Whether `wait` would return, or throw, at once. Where the pool has no thread, this does the work.
    [[nodiscard]] bool isDone() const;
    /// Does the work here if it has not started, and throws what it threw.
    void wait() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace sheaf
