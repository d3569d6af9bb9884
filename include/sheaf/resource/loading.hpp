#pragma once

#include <sheaf/resource/resource.hpp>

#include <atomic>
#include <future>
#include <memory>

namespace sheaf {

/// What a load in the background and its owner share.
struct LoadProgress {
    std::atomic<float> share = 0;          ///< From 0 to 1.
    std::atomic<bool> isCancelled = false; ///< Set by the caller, and read by the load.
};

/// A resource that is being loaded on another thread. Destroying it cancels the load, and waits for that to stop.
template <class T>
class Loading {
public:
    /// For `ResourceManager::loadInBackground`.
    Loading(std::shared_ptr<LoadProgress> progress, std::shared_future<std::shared_ptr<IResource>> result)
        : progress_(std::move(progress)), result_(std::move(result)) {}
    /// Moves; the source may then only be destroyed or assigned to.
    Loading(Loading&&) noexcept = default;
    /// Cancels the load that it held.
    Loading& operator=(Loading&& other) noexcept {
        Loading taken(std::move(other));
        std::swap(progress_, taken.progress_);
        std::swap(result_, taken.result_);
        return *this;
    }
    ~Loading() { cancel(); }

    /// From 0 to 1, and never falling.
    [[nodiscard]] float progress() const { return progress_->share; }
    /// Whether `get` would return, or throw, at once.
    [[nodiscard]] bool isReady() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// Waits for the resource, or throws what `load` would have.
    [[nodiscard]] std::shared_ptr<T> get() const { return std::static_pointer_cast<T>(result_.get()); }
    /// The load stops at its next file, image or material, with `ErrorCode::Cancelled`.
    void cancel() {
        if (progress_) progress_->isCancelled = true;
    }

private:
    std::shared_ptr<LoadProgress> progress_;
    std::shared_future<std::shared_ptr<IResource>> result_;
};

} // namespace sheaf
