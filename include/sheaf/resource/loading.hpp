#pragma once

#include <sheaf/resource/resource.hpp>

#include <memory>

namespace sheaf {

/// A `Loading` of any type. Destroying it cancels the load, and waits for that to stop.
class SHEAF_API PendingLoad {
public:
    struct State;
    /// For `ResourceManager::loadInBackground`.
    explicit PendingLoad(std::unique_ptr<State> state);
    /// Moves; the source may then only be destroyed or assigned to.
    PendingLoad(PendingLoad&&) noexcept;
    /// Cancels the load that it held.
    PendingLoad& operator=(PendingLoad&&) noexcept;
    ~PendingLoad();

    /// From 0 to 1, and never falling.
    [[nodiscard]] float progress() const;
    /// Whether `get` would return, or throw, at once. Where there are no threads, this does the load.
    [[nodiscard]] bool isReady() const;
    /// The load stops at its next file, image or material, with `ErrorCode::Cancelled`. If others wait for the same
    /// file, it goes on for them.
    void cancel();

protected:
    /// Waits for the resource, or throws what `load` would have.
    [[nodiscard]] std::shared_ptr<IResource> resource() const;

private:
    std::unique_ptr<State> state_;
};

/// A resource that is being loaded in the background.
template <class T>
class Loading : public PendingLoad {
public:
    /// For `ResourceManager::loadInBackground`.
    explicit Loading(PendingLoad load) : PendingLoad(std::move(load)) {}

    /// Waits for the resource, or throws what `load` would have.
    [[nodiscard]] std::shared_ptr<T> get() const { return std::static_pointer_cast<T>(resource()); }
};

} // namespace sheaf
