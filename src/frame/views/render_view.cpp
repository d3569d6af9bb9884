#include <sheaf/frame/render_view.hpp>

#include "core/text.hpp"
#include "frame/views/view_state.hpp"

namespace sheaf {

void ViewState::moveTo(const std::shared_ptr<IRenderer*>& newDevice, const std::weak_ptr<const void>& newManager) {
    if (device.lock() != newDevice) *this = {};
    if (manager.lock() != newManager.lock()) forgetHistory();
    device = newDevice;
    manager = newManager;
    if (!storage) storage = std::make_shared<ViewStorage>();
}

void ViewState::forgetHistory() {
    motion = {};
    if (storage) storage->history.clear();
}

std::pair<const FrameResult&, IRenderer&> ViewState::lastFrame() const {
    if (!storage) fail(ErrorCode::InvalidArgument, "this view has no picture; render one first");
    const std::shared_ptr<IRenderer*> renderer = device.lock();
    if (!renderer)
        fail(ErrorCode::StaleHandle, "the engine that drew this view has been destroyed, or has lost its context");
    return {storage->result, **renderer};
}

RenderView::RenderView() : state_(std::make_unique<ViewState>()) {}
RenderView::RenderView(RenderView&&) noexcept = default;
RenderView& RenderView::operator=(RenderView&&) noexcept = default;
RenderView::~RenderView() = default;

Image RenderView::readImage() const {
    const auto [result, renderer] = state_->lastFrame();
    return result.readImage(renderer);
}

PendingCapture RenderView::startCapture() const {
    const auto [result, renderer] = state_->lastFrame();
    return result.startRead(renderer);
}

float RenderView::progress() const {
    return state_->storage && !state_->awaitsClouds ? state_->refiner.progress() : 0;
}

void RenderView::forgetHistory() {
    state_->forgetHistory();
}

} // namespace sheaf
