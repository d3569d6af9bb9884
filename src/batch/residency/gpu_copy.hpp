#pragma once

#include <sheaf/resource/resource.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace sheaf {

class GpuCopy;

/// The bytes that may still be uploaded. Whoever finds any left may overdraw by a little.
struct UploadBudget {
    void spend(std::size_t bytes) { left -= std::min(left, bytes); }

    std::size_t left = SIZE_MAX;
};

/// Counts the changes that move parts to other groups, after which no draw list from before may be drawn.
class RevisionClock {
public:
    /// Returns a number that no other change has.
    std::uint64_t tick() { return ++now_; }
    [[nodiscard]] std::uint64_t now() const { return now_; }

private:
    std::uint64_t now_ = 0;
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

    void tellWatchers() const {
        for (const auto& onChange : watchers_) onChange();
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
    template <class Copy>
    friend class Watched;
    static constexpr std::size_t fresh = SIZE_MAX;

    void resourceChanged(const IResource& /*resource*/) final { markStale(); }

    std::shared_ptr<const IResource> source_;
    StaleCopies& stale_;
    std::size_t position_ = fresh;
    std::list<std::function<void()>> watchers_;
};

/// A share in a GPU copy, whose holder hears of changes to it. So a change costs only those whom it concerns.
template <class Copy>
class Watched {
public:
    Watched() = default;
    /// `onChange` must not add or remove watchers of the copy.
    Watched(std::shared_ptr<Copy> copy, std::function<void()> onChange)
        : copy_(std::move(copy)), entry_(watchers().insert(watchers().end(), std::move(onChange))) {}
    Watched(Watched&& other) noexcept = default;
    Watched& operator=(Watched&& other) noexcept {
        Watched taken(std::move(other));
        std::swap(copy_, taken.copy_);
        std::swap(entry_, taken.entry_);
        return *this;
    }
    ~Watched() {
        if (copy_) watchers().erase(entry_);
    }

    [[nodiscard]] Copy* get() const { return copy_.get(); }
    Copy* operator->() const { return copy_.get(); }
    Copy& operator*() const { return *copy_; }

private:
    std::list<std::function<void()>>& watchers() const { return static_cast<GpuCopy&>(*copy_).watchers_; }

    std::shared_ptr<Copy> copy_;
    std::list<std::function<void()>>::iterator entry_;
};

inline void StaleCopies::refreshAll() {
    while (!copies_.empty()) {
        GpuCopy& copy = *copies_.back();
        copy.refresh();
        copy.markFresh();
    }
}

} // namespace sheaf
