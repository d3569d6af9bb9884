#include <sheaf/core/parallel.hpp>

#include "core/hidden.hpp"
#include "core/text.hpp"
#include "core/thread_pool.hpp"

#include <algorithm>

namespace sheaf {

/// A job for as long as it is in the pool.
struct SHEAF_HIDDEN Task::State {
    State(std::function<void()> work, bool isUrgent) {
        job.work = std::move(work);
        pool.submit(job, isUrgent);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (pool.isOfThisProcess()) pool.withdraw(job);
    }

    ThreadPool& pool = ThreadPool::ofThisProcess();
    ThreadPool::Job job;
};

Task::Task(std::function<void()> work) : state_(std::make_unique<State>(std::move(work), false)) {}

Task::~Task() = default;

bool Task::isDone() const {
    return !state_->pool.isOfThisProcess() || state_->pool.poll(state_->job);
}

void Task::wait() const {
    if (state_->pool.isOfThisProcess()) state_->pool.finish(state_->job);
    if (state_->job.status != ThreadPool::Job::Status::Done)
        fail(ErrorCode::Cancelled,
             "this work began before the process forked and stays with the parent; start it again");
    if (state_->job.failure) std::rethrow_exception(state_->job.failure);
}

unsigned threadLimit() {
    return ThreadPool::ofThisProcess().limit();
}

void setThreadLimit(unsigned threads) {
    ThreadPool::ofThisProcess().setLimit(threads);
}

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
        // Helpers that no thread has taken by the end are dropped, so a loop never waits for a busy pool.
        std::list<Task::State> helpers;
        const std::size_t lanes = std::min<std::size_t>(count, threadLimit());
        while (helpers.size() + 1 < lanes) helpers.emplace_back(work, true);
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

} // namespace sheaf
