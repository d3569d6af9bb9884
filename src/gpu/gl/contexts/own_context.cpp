#include "gpu/gl/contexts/own_context.hpp"

#include <utility>

namespace sheaf::gl {
namespace {

/// The last of Sheaf's contexts to be made current on this thread. It needs no giving back, since it takes itself.
thread_local std::uintptr_t lastOwnHandle = 0;

} // namespace

void OwnContext::makeCurrent() {
    const std::uintptr_t current = currentHandle();
    if (current == handle()) return;
    if (current != 0 && current != lastOwnHandle) displaced_ = noteCurrent();
    bind();
    lastOwnHandle = handle();
}

void OwnContext::giveBack(bool /*isIdle*/) noexcept {
    if (!displaced_) return;
    unbind();
    std::exchange(displaced_, {})();
}

void OwnContext::letGo() {
    if (lastOwnHandle == handle()) lastOwnHandle = 0;
    if (currentHandle() == handle()) unbind();
    OwnContext::giveBack(true);
}

} // namespace sheaf::gl
