#pragma once

#include "batch/instances/motion_log.hpp"
#include "core/hidden.hpp"

#include <sheaf/batch/motion_history.hpp>

namespace sheaf {

/// A place among a manager's logs. The manager owns the log, since that holds entries of its deformation table.
struct SHEAF_HIDDEN MotionHistory::State {
    explicit State(const std::shared_ptr<MotionLogs>& all) : logs(all), log(all->emplace(all->end())) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (const std::shared_ptr<MotionLogs> all = logs.lock()) all->erase(log);
    }

    [[nodiscard]] bool isAmong(const std::shared_ptr<MotionLogs>& all) const { return logs.lock() == all; }

    std::weak_ptr<MotionLogs> logs;
    MotionLogs::iterator log;
};

} // namespace sheaf
