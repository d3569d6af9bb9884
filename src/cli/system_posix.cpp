#include "system.hpp"

#include <sheaf/core/error.hpp>

#include <array>
#include <csignal>
#include <cstring>

#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace sheaf::cli {
namespace {

[[noreturn]] void runChild(const Work& work, const Json& orders, int pipe, unsigned timeout) noexcept {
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
    work(orders, [&](const std::string& line) {
        alarm(timeout);
        std::fputs(line.c_str(), out);
        if (std::fflush(out) != 0) _exit(1);
    });
    _exit(0);
}

} // namespace

std::optional<std::string> runIsolated(const Work& work, const Json& orders, const SendLine& receive,
                                       unsigned timeout) {
    // If it were ignored, the exit status would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw Error(ErrorCode::Io, std::string("cannot start a process: ") + std::strerror(errno));
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) runChild(work, orders, ends[1], timeout);

    receiveLines(fdopen(ends[0], "r"), receive);

    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) return std::nullopt;
    if (!WIFSIGNALED(status)) return "the process exited with status " + std::to_string(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGALRM) return tookTooLong(timeout);
    return std::string("the process crashed: ") + strsignal(WTERMSIG(status));
}

void serveIfWorker(const Work& /*work*/) {}

std::vector<std::string> startConsole(int argc, char** argv) {
    return {argv, argv + argc};
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void makeBinary(std::FILE* /*stream*/) {}

} // namespace sheaf::cli
