#include "batch/history_state.hpp"

namespace sheaf {

MotionHistory::MotionHistory() = default;
MotionHistory::MotionHistory(MotionHistory&&) noexcept = default;
MotionHistory& MotionHistory::operator=(MotionHistory&&) noexcept = default;
MotionHistory::~MotionHistory() = default;

} // namespace sheaf
