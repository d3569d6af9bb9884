#pragma once

#include <sheaf/resource/resource.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace sheaf {

class GpuCopy;

/// The bytes that may still be uploaded. Whoever finds any left may overdraw by a little.
struct UploadBudget {
    void spend(std::size_t bytes) { left -= std::min(left, bytes); }

    std::size_t left = SIZE_MAX;
};

/// The GPU copies whose resources have changed. Changes may arrive from several threads, between frames.
class StaleCopies {
public:
    /// Refreshes each copy. One that throws stays stale.
    void refreshAll();
    [[nodiscard]] bool isEmpty() const { return copies_.empty(); }

private:
    friend class GpuCopy;
    std::mutex mutex_;
    std::vector<GpuCopy*> copies_;
};

/// Something on the device that follows a resource.
class GpuCopy : private IChangeListener {
public:
    GpuCopy(const GpuCopy&) = delete;
    GpuCopy& operator=(const GpuCopy&) = delete;

    virtual void refresh() = 0;

protected:
    GpuCopy(std::shared_ptr<const IResource> source, StaleCopies& stale) : source_(std::move(source)), stale_(stale) {
        source_->addListener(*this);
    }
    virtual ~GpuCopy() {
        source_->removeListener(*this);
        markFresh();
    }

    void markStale() {
        const std::scoped_lock lock(stale_.mutex_);
        if (position_ != fresh) return;
        position_ = stale_.copies_.size();
        stale_.copies_.push_back(this);
    }
    void markFresh() {
        const std::scoped_lock lock(stale_.mutex_);
        if (position_ == fresh) return;
        std::vector<GpuCopy*>& copies = stale_.copies_;
        copies[position_] = copies.back();
        copies[position_]->position_ = position_;
        copies.pop_back();
        position_ = fresh;
    }

private:
    friend class StaleCopies;
    static constexpr std::size_t fresh = SIZE_MAX;

    void resourceChanged(const IResource& /*resource*/) final { markStale(); }

    std::shared_ptr<const IResource> source_;
    StaleCopies& stale_;
    std::size_t position_ = fresh;
};

inline void StaleCopies::refreshAll() {
    while (!copies_.empty()) {
        GpuCopy& copy = *copies_.back();
        copy.refresh();
        copy.markFresh();
    }
}

} // namespace sheaf
