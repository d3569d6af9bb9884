#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <mutex>

namespace sheaf {

/// The process's threads for background work. They start when jobs wait, and end soon after the last.
class ThreadPool {
public:
    /// It must stay where it is from `submit` until `withdraw`.
    struct Job {
        enum class Status { Waiting, Running, Done };

        std::function<void()> work;
        std::exception_ptr failure;
        std::atomic<Status> status = Status::Waiting;
        std::list<Job*>::iterator placeInQueue;
    };

    /// A forked child gets a new one, since the threads and locks of its parent's are lost to it.
    [[nodiscard]] static ThreadPool& ofThisProcess();
    [[nodiscard]] bool isOfThisProcess() const;

    [[nodiscard]] unsigned limit() const { return limit_; }
    void setLimit(unsigned threads);

    /// An urgent job goes before those that are waiting.
    void submit(Job& job, bool isUrgent);
    /// Does a waiting job if there is no thread to do it, and says whether the job is done.
    [[nodiscard]] bool poll(Job& job);
    /// Does a waiting job here, and waits for a running one.
    void finish(Job& job);
    /// Drops a waiting job, and waits for a running one.
    void withdraw(Job& job);

private:
    using Lock = std::unique_lock<std::mutex>;

    explicit ThreadPool(const ThreadPool* ofParent);
    void startThreadIfNeeded();
    void serve();
    void run(Job& job, Lock& lock);

    /// Never freed, so that an application's static objects can still use the pool as they are destroyed.
    const ThreadPool* ofParent_;
    std::uint32_t forks_;
    std::atomic<unsigned> limit_;

    std::mutex mutex_;
    std::condition_variable jobCame_, jobEnded_;
    std::list<Job*> queue_;
    unsigned threads_ = 0, busyThreads_ = 0;
};

} // namespace sheaf
