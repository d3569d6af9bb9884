#include "loaders/isolation/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <new>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sheaf {
namespace {

/// Nothing may unwind or return into the application's code, nor run its exit handlers.
[[noreturn]] void runChild(const std::function<void(Connection&)>& work, int socket) noexcept {
    try {
        Connection parent(socket);
        work(parent);
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

/// The child starts with every signal blocked, so that none of the application's handlers ever runs in it.
pid_t forkWithoutSignals() {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = fork();
    if (child != 0) pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return child;
}

} // namespace

ChildProcess::ChildProcess(const std::function<void(Connection&)>& work, const Allowance& allowance, double patience,
                           std::function<void()> onWait)
    : onWait_(std::move(onWait)), patience_(patience) {
    void* shared = mmap(nullptr, sizeof(ChildGauges), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw std::bad_alloc();
    gauges_ = new (shared) ChildGauges;
    allow(allowance);

    const pid_t parent = getpid();
    std::array ends{-1, -1};
    const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? forkWithoutSignals() : -1;
    if (child == 0) runChild(work, setUpChild(ends[1], parent, *gauges_));
    const std::error_code error(errno, std::generic_category());
    socket_ = ends[0];
    fcntl(socket_, F_SETFD, FD_CLOEXEC);
    close(ends[1]);
    if (child < 0) {
        release();
        throw std::system_error(error);
    }
    child_ = child;
}

ChildProcess::~ChildProcess() {
    if (isRunning()) {
        kill(*child_, SIGKILL);
        while (waitpid(*child_, nullptr, 0) < 0 && errno == EINTR) continue;
    }
    release();
}

void ChildProcess::release() {
    close(socket_);
    munmap(gauges_, sizeof(ChildGauges));
}

void ChildProcess::allow(const Allowance& allowance) {
    const auto bounded = [](double amount) { return static_cast<std::uint64_t>(std::clamp(amount, 0.0, 1e19)); };
    gauges_->mostBytes = bounded(allowance.bytes);
    gauges_->mostMicroseconds = bounded(allowance.seconds * 1e6);
}

bool ChildProcess::isRunning() {
    // This also fails once the application has collected the child, whose number may then be another's.
    if (child_ && waitpid(*child_, nullptr, WNOHANG) != 0) child_.reset();
    return child_.has_value();
}

void ChildProcess::checkOnChild() {
    onWait_();
    // The socket stays open if another thread forked while we had both ends. One more read gets the child's last words.
    if (!isRunning() && std::exchange(wasSeenToEnd_, true)) throw Connection::Closed();

    secondsWaited_ += Connection::waitMilliseconds / 1000.0;
    if (secondsWaited_ < patience_) return;
    const auto since = [](std::uint64_t& before, std::uint64_t now) {
        return static_cast<double>(now - std::exchange(before, now));
    };
    const double own = since(ownBefore_, gauges_->ownMicroseconds);
    const double kernel = since(kernelBefore_, gauges_->kernelMicroseconds);
    const double faults = since(faultsBefore_, gauges_->pageFaults);
    const double onePercent = std::exchange(secondsWaited_, 0) * 1e4;
    const bool sleeps = own + kernel < onePercent;
    // Some allocators wait by yielding over and over, which is the only way to keep the kernel so busy without faults.
    const bool spins = kernel > own && faults == 0;
    if (sleeps || spins) throw Ended{ChildEnd::Stall};
}

void ChildProcess::converse(const std::function<void(Connection&)>& talk) {
    try {
        Connection child(socket_, [this] { checkOnChild(); });
        talk(child);
    } catch (const Connection::Closed&) {
        throw Ended{gauges_->end};
    }
}

} // namespace sheaf
