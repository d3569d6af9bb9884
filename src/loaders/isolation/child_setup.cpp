#include "loaders/isolation/child_setup.hpp"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace sheaf {
namespace {

struct Usage {
    std::uint64_t bytes = 0, ownMicroseconds = 0, kernelMicroseconds = 0, pageFaults = 0;
};

/// For the signal handler. Only ever set in a child.
struct {
    ChildGauges* gauges = nullptr;
    pid_t parent = 0;
    std::uint64_t bytesAtStart = 0;
} watched;

Usage usageNow() {
#ifdef __APPLE__
    constexpr std::uint64_t bytesPerUnit = 1;
#else
    constexpr std::uint64_t bytesPerUnit = 1024;
#endif
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const auto microseconds = [](const timeval& time) { return std::uint64_t(time.tv_sec) * 1'000'000 + time.tv_usec; };
    return {usage.ru_maxrss * bytesPerUnit, microseconds(usage.ru_utime), microseconds(usage.ru_stime),
            std::uint64_t(usage.ru_minflt + usage.ru_majflt)};
}

// Limits of the kernel's would not do: they count address space, much of it the application's, and not memory in use.
void checkLimits(int /*signal*/) {
    ChildGauges& gauges = *watched.gauges;
    const Usage usage = usageNow();
    gauges.ownMicroseconds = usage.ownMicroseconds;
    gauges.kernelMicroseconds = usage.kernelMicroseconds;
    gauges.pageFaults = usage.pageFaults;
    const bool tookTooLong = usage.ownMicroseconds + usage.kernelMicroseconds > gauges.mostMicroseconds;
    const bool tookTooMuch = usage.bytes - watched.bytesAtStart > gauges.mostBytes;
    if (tookTooLong) gauges.end = ChildEnd::Time;
    if (tookTooMuch) gauges.end = ChildEnd::Memory;
    if (tookTooLong || tookTooMuch || getppid() != watched.parent) _exit(1);
}

void closeFilesFrom(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
    // The limit may be in the billions.
    const long end = std::clamp<long>(sysconf(_SC_OPEN_MAX), 256, 16384);
    for (int file = first; file < end; ++file) close(file);
}

/// A child that kept them would hold the application's connections and locks open, and write to its terminal.
int keepOnly(int socket) {
    constexpr int kept = 3;
    dup2(socket, kept);
    // With room for more, the two processes copy at the same time and not by turns.
    constexpr int bufferBytes = 2 << 20;
    setsockopt(kept, SOL_SOCKET, SO_SNDBUF, &bufferBytes, sizeof(bufferBytes));
    const int nowhere = open("/dev/null", O_RDWR);
    for (int standard = 0; nowhere >= 0 && standard < kept; ++standard) dup2(nowhere, standard);
    closeFilesFrom(kept + 1);
    return kept;
}

/// All others stay blocked, so that Ctrl-C and the like are the application's to act on.
void takeSignal(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
}

/// A crash here is an expected outcome, and a dump would hold all of the application's memory.
void leaveNoCoreDump() {
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
#ifdef __linux__
    prctl(PR_SET_DUMPABLE, 0);
#endif
}

/// The child ends soon, so memory that it gave back would only have to be faulted in again. This saves about as much
/// time as sending the result takes.
void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

} // namespace

int setUpChild(int socket, pid_t parent, ChildGauges& gauges) {
    leaveNoCoreDump();
    for (const int crash : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP}) takeSignal(crash, SIG_DFL);
    watched = {&gauges, parent, usageNow().bytes};
    takeSignal(SIGALRM, checkLimits);
    constexpr timeval often{.tv_usec = 10'000};
    const itimerval timer{often, often};
    setitimer(ITIMER_REAL, &timer, nullptr);
    keepFreedMemory();
    return keepOnly(socket);
}

} // namespace sheaf
