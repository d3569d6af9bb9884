#include "core/thread_pool.hpp"

#include "core/fork_count.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <thread>

namespace sheaf {
namespace {

/// Long enough to serve one frame after another, and so short that an idle process has no threads to fork or exit with.
constexpr std::chrono::milliseconds patience(50);

unsigned usualLimit() {
    const char* chosen = std::getenv("SHEAF_THREADS");
    if (chosen && *chosen != '\0') return static_cast<unsigned>(std::strtoul(chosen, nullptr, 10));
    return std::max(std::thread::hardware_concurrency(), 1U);
}

} // namespace

ThreadPool::ThreadPool(const ThreadPool* ofParent)
    : ofParent_(ofParent), forks_(forkCount()), limit_(ofParent_ ? ofParent_->limit() : usualLimit()) {}

ThreadPool& ThreadPool::ofThisProcess() {
    static std::atomic<ThreadPool*> current = nullptr;
    ThreadPool* known = current;
    if (known && known->isOfThisProcess()) return *known;
    std::unique_ptr<ThreadPool> fresh(new ThreadPool(known));
    return current.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

bool ThreadPool::isOfThisProcess() const {
    return forks_ == forkCount();
}

void ThreadPool::setLimit(unsigned threads) {
    const Lock lock(mutex_);
    limit_ = threads;
    jobCame_.notify_all();
    startThreadIfNeeded();
}

void ThreadPool::submit(Job& job, bool isUrgent) {
    const Lock lock(mutex_);
    job.placeInQueue = queue_.insert(isUrgent ? queue_.begin() : queue_.end(), &job);
    jobCame_.notify_one();
    startThreadIfNeeded();
}

void ThreadPool::startThreadIfNeeded() {
    if (threads_ >= limit_ || queue_.size() <= threads_ - busyThreads_) return;
    try {
        std::thread([this] { serve(); }).detach();
        ++threads_;
    } catch (const std::system_error&) {
        // The system has no more threads, or none at all, as on the web. Those who wait for jobs do them.
        return;
    }
}

void ThreadPool::serve() {
    Lock lock(mutex_);
    const auto isOneTooMany = [&] { return threads_ > limit_; };
    while (jobCame_.wait_for(lock, patience, [&] { return !queue_.empty() || isOneTooMany(); }) && !isOneTooMany()) {
        ++busyThreads_;
        run(*queue_.front(), lock);
        --busyThreads_;
    }
    --threads_;
}

void ThreadPool::run(Job& job, Lock& lock) {
    queue_.erase(job.placeInQueue);
    job.status = Job::Status::Running;
    lock.unlock();
    try {
        job.work();
    } catch (...) {
        job.failure = std::current_exception();
    }
    // What the work holds goes now, not when its owner comes round to it.
    job.work = nullptr;
    lock.lock();
    job.status = Job::Status::Done;
    jobEnded_.notify_all();
}

bool ThreadPool::poll(Job& job) {
    Lock lock(mutex_);
    if (job.status == Job::Status::Waiting && (threads_ == 0 || limit_ == 0)) run(job, lock);
    return job.status == Job::Status::Done;
}

void ThreadPool::finish(Job& job) {
    Lock lock(mutex_);
    if (job.status == Job::Status::Waiting) run(job, lock);
    jobEnded_.wait(lock, [&] { return job.status == Job::Status::Done; });
}

void ThreadPool::withdraw(Job& job) {
    Lock lock(mutex_);
    if (job.status == Job::Status::Waiting)
        queue_.erase(job.placeInQueue);
    else
        jobEnded_.wait(lock, [&] { return job.status == Job::Status::Done; });
}

} // namespace sheaf
