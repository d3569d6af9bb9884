#include <sheaf/resource/resource.hpp>

namespace sheaf {

IResource::~IResource() = default;

void IResource::addListener(IChangeListener& listener) const {
    const std::scoped_lock lock(mutex_);
    listeners_.push_back(&listener);
}

void IResource::removeListener(IChangeListener& listener) const {
    const std::scoped_lock lock(mutex_);
    std::erase(listeners_, &listener);
}

void IResource::notifyChanged() const {
    const std::scoped_lock lock(mutex_);
    for (IChangeListener* listener : listeners_) listener->resourceChanged(*this);
}

} // namespace sheaf
