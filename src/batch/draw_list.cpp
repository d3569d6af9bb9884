#include "batch/list_state.hpp"

namespace sheaf {

DrawList::DrawList() : state_(std::make_unique<State>()) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

const DrawList::Summary& DrawList::summary() const {
    return state_->visible.summary;
}

} // namespace sheaf
