#include "process.hpp"

#include <sheaf/core/error.hpp>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace sheaf::cli {

#ifdef _WIN32

std::optional<std::string> runIsolated(const std::function<void(const SendLine& send)>& work, const SendLine& receive,
                                       unsigned /*timeout*/) {
    work(receive);
    return std::nullopt;
}

#else

namespace {

[[noreturn]] void runChild(const std::function<void(const SendLine& send)>& work, int pipe, unsigned timeout) noexcept {
#ifdef __linux__
    // Killing the command stops it at once. Elsewhere the child stops at its next line.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    // Whoever started the command may have blocked or ignored the alarm.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGALRM, SIG_DFL);

    std::FILE* out = fdopen(pipe, "w");
    alarm(timeout);
    work([&](const std::string& line) {
        alarm(timeout);
        std::fputs(line.c_str(), out);
        if (std::fflush(out) != 0) _exit(1);
    });
    _exit(0);
}

} // namespace

std::optional<std::string> runIsolated(const std::function<void(const SendLine& send)>& work, const SendLine& receive,
                                       unsigned timeout) {
    // If it were ignored, the exit status would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw Error(ErrorCode::Io, std::string("cannot start a process: ") + std::strerror(errno));
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) runChild(work, ends[1], timeout);

    std::FILE* in = fdopen(ends[0], "r");
    std::string line;
    for (int c = 0; (c = std::fgetc(in)) != EOF;) {
        line += static_cast<char>(c);
        if (c == '\n') receive(std::exchange(line, {}));
    }
    std::fclose(in);

    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) return std::nullopt;
    if (!WIFSIGNALED(status)) return "the process exited with status " + std::to_string(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGALRM) return "it took more than " + std::to_string(timeout) + " s; see --timeout";
    return std::string("the process crashed: ") + strsignal(WTERMSIG(status));
}

#endif

ProgressBar::ProgressBar(std::size_t total) : total_(total), isShown_(total > 1 && isatty(fileno(stderr)) != 0) {
    show(0);
}

void ProgressBar::show(std::size_t done) const {
    if (!isShown_) return;
    constexpr std::size_t width = 40;
    const std::size_t filled = std::min(done, total_) * width / total_;
    std::cerr << "\r[" << std::string(filled, '#') << std::string(width - filled, ' ') << "] " << done << '/' << total_;
}

void ProgressBar::hide() const {
    if (isShown_) std::cerr << "\r\x1b[K";
}

} // namespace sheaf::cli
