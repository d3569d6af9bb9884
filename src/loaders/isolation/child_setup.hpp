#pragma once

#include <atomic>
#include <cstdint>

#include <sys/types.h>

namespace sheaf {

/// Why a child will say no more.
enum class ChildEnd {
    Crash,
    Memory,
    Time,
    /// It waits, most likely for a lock that another thread held at the fork. A new child may well succeed.
    Stall,
};

/// In memory that a parent and its child share. It also tells why the child ended, since an application that handles
/// or ignores SIGCHLD takes the exit status away.
struct ChildGauges {
    /// Set by the parent. The memory is what the child may take beyond what it began with.
    std::atomic<std::uint64_t> mostBytes = 0, mostMicroseconds = 0;
    /// Set by the child: its time on a processor, in its own code and in the kernel, and its page faults.
    std::atomic<std::uint64_t> ownMicroseconds = 0, kernelMicroseconds = 0, pageFaults = 0;
    /// A child that ends itself sets this first, so any other end is a crash.
    std::atomic<ChildEnd> end = ChildEnd::Crash;
};

/// For a child that has just been forked with all signals blocked. It lets go of the application's files and signal
/// handlers, and from then on ends itself if it passes its limits or its parent dies. Returns the socket's new number.
[[nodiscard]] int setUpChild(int socket, pid_t parent, ChildGauges& gauges);

} // namespace sheaf
