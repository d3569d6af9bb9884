#pragma once

#include <csignal>
#include <functional>

#include <sys/wait.h>
#include <unistd.h>

namespace sheaf::test {

/// Runs `work` in a child process, which exits with 0 if that returns true. One that hangs is killed after a minute.
inline pid_t startChild(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child != 0) return child;
    for (const int signal : {SIGABRT, SIGSEGV, SIGTERM}) std::signal(signal, SIG_DFL);
    alarm(60);
    try {
        _exit(work() ? 0 : 1);
    } catch (...) {
        _exit(2);
    }
}

/// Whether the child exited with 0.
inline bool succeeds(pid_t child) {
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

} // namespace sheaf::test
