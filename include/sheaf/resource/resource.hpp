#pragma once

#include <sheaf/export.hpp>

#include <mutex>
#include <vector>

namespace sheaf {

class IResource;

/// Hears of changes to resources, on the thread that made them.
class SHEAF_API IChangeListener {
public:
    /// Called on the thread that made the change.
    virtual void resourceChanged(const IResource& resource) = 0;

protected:
    ~IChangeListener() = default;
};

/// Anything that can be loaded, cached and shared: derive from it to add a type of your own.
/// Many threads may read one resource; changing it needs them to stop, a frame being drawn included.
class SHEAF_API IResource {
public:
    IResource() = default;
    /// A copy is a new resource, with no listeners.
    IResource(const IResource& /*other*/) noexcept {}
    IResource& operator=(const IResource&) = delete;
    virtual ~IResource();

    /// `listener` must be removed before it is destroyed. Safe from any thread.
    void addListener(IChangeListener& listener) const;
    /// Call it before the listener is destroyed.
    void removeListener(IChangeListener& listener) const;

protected:
    /// Call after every change, so that GPU copies follow.
    void notifyChanged() const;

private:
    mutable std::mutex mutex_;
    mutable std::vector<IChangeListener*> listeners_;
};

} // namespace sheaf
