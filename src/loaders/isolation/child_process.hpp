#pragma once

#include "loaders/isolation/child_setup.hpp"
#include "loaders/isolation/connection.hpp"

#include <optional>

namespace sheaf {

/// Runs code that may crash, hang or eat memory in a forked copy of this process. It guards against accidents: the
/// child has the application's rights, so it is no sandbox.
class ChildProcess {
public:
    struct Allowance {
        double bytes = 0;
        /// On a processor, so a busy machine does not use them up.
        double seconds = 0;
    };

    /// Thrown by the connection when the child will say no more.
    struct Ended {
        ChildEnd cause;
    };

    /// `work` runs in the child, and must use nothing that another thread may be changing.
    /// `patience` is the seconds that it may stand nearly still before that counts as a stall.
    /// `onWait` runs here while the connection waits, and may throw. Throws `std::system_error` if no process can be
    /// started.
    ChildProcess(const std::function<void(Connection& parent)>& work, const Allowance& allowance, double patience,
                 std::function<void()> onWait);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills the child if it still runs.
    ~ChildProcess();

    void allow(const Allowance& allowance);
    /// Runs `talk` on the connection to the child. Throws `Ended` if the child ends first.
    void converse(const std::function<void(Connection& child)>& talk);

private:
    void release();
    [[nodiscard]] bool isRunning();
    void checkOnChild();

    std::function<void()> onWait_;
    ChildGauges* gauges_ = nullptr;
    int socket_ = -1;
    std::optional<pid_t> child_;
    bool wasSeenToEnd_ = false;
    double patience_;
    double secondsWaited_ = 0;
    /// The gauges at the last check for a stall.
    std::uint64_t ownBefore_ = 0, kernelBefore_ = 0, faultsBefore_ = 0;
};

} // namespace sheaf
