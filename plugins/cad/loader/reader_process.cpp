#include "loader/reader_process.hpp"

#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern "C" char** environ; // NOLINT(readability-redundant-declaration): not every system declares it.

namespace sheaf::cad {
namespace {
namespace fs = std::filesystem;

constexpr const char* readerName = "sheaf-cad-reader";

[[noreturn]] void failSystem(const std::string& action, int error, const std::string& advice = "") {
    throw Error(ErrorCode::Io, "cannot " + action + ": " + std::generic_category().message(error) + advice);
}

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A file with no name. Unlike a pipe, it can neither fill up nor raise SIGPIPE.
File makeNamelessFile() {
#ifdef __linux__
    File file(fdopen(memfd_create(readerName, MFD_CLOEXEC), "w+b"), std::fclose);
#else
    File file(std::tmpfile(), std::fclose);
    if (file) fcntl(fileno(file.get()), F_SETFD, FD_CLOEXEC);
#endif
    if (!file) failSystem("make a temporary file", errno);
    return file;
}

fs::path runningProgram() {
    std::error_code unknown;
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? fs::canonical(path.data(), unknown) : fs::path();
#else
    return fs::read_symlink("/proc/self/exe", unknown);
#endif
}

/// A path, or the bare name for the system to look up.
std::string findReader(const CadOptions& options) {
    std::error_code unreadable;
    for (const fs::path& path : {options.reader, runningProgram().replace_filename(readerName)})
        if (fs::is_regular_file(path, unreadable)) return fs::absolute(path).string();
    return readerName;
}

class Process {
public:
    Process(std::vector<std::string> arguments, std::FILE* input, std::FILE* output) {
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
        const int error = posix_spawnp(&id_, pointers.front(), &actions, nullptr, pointers.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0)
            failSystem("start " + arguments.front(), error, "; put it beside your program, or set CadOptions::reader");
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (!isRunning()) return;
        kill(id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
    }

    [[nodiscard]] bool isRunning() {
        // This also fails once the application has collected the process, whose number may then be another's.
        hasEnded_ = hasEnded_ || waitpid(id_, &status_, WNOHANG) != 0;
        return !hasEnded_;
    }
    /// 0 if it crashed, or if the application took the status away.
    [[nodiscard]] int exitStatus() const { return WIFEXITED(status_) ? WEXITSTATUS(status_) : 0; }

private:
    pid_t id_ = 0;
    int status_ = 0;
    bool hasEnded_ = false;
};

/// What the reader may take. It grows with the file, so that a small one fails quickly. 0 is no limit.
struct Allowance {
    std::uint64_t bytes = 0, seconds = 0;

    Allowance(std::size_t fileBytes, const LoadContext& context) {
        if (!context.options().isolate) return;
        constexpr double bytesPerByte = 100, secondsPerByte = 3e-5;
        const Limits& limits = context.limits();
        const auto size = static_cast<double>(fileBytes);
        const auto whole = [](double amount) { return static_cast<std::uint64_t>(std::clamp(amount, 1.0, 1e18)); };
        bytes = whole(std::min(static_cast<double>(limits.importerBytes) + bytesPerByte * size,
                               static_cast<double>(limits.decodedBytes)));
        seconds = whole(limits.importerSeconds + secondsPerByte * size);
    }
};

void checkOutcome(const Reply& reply, const Allowance& allowance) {
    const auto failLimit = [](const std::string& amount, const char* limit) {
        throw Error(ErrorCode::LimitExceeded,
                    "OpenCASCADE took more than " + amount +
                        " for it, so it may be damaged; if it is not, raise Limits::" + limit);
    };
    if (reply.outcome == Outcome::Refused) throw Error(ErrorCode::InvalidData, reply.reason);
    if (reply.outcome == Outcome::OutOfTime) failLimit(std::to_string(allowance.seconds) + " s", "importerSeconds");
    if (reply.outcome == Outcome::OutOfMemory && allowance.bytes == 0) throw std::bad_alloc();
    if (reply.outcome == Outcome::OutOfMemory)
        failLimit(std::to_string(allowance.bytes >> 20) + " MB", "importerBytes");
}

} // namespace

Reply runReader(Format format, std::string_view text, const CadOptions& options, LoadContext& context) {
    const File input = makeNamelessFile(), output = makeNamelessFile();
    if (std::fwrite(text.data(), 1, text.size(), input.get()) != text.size() ||
        std::fseek(input.get(), 0, SEEK_SET) != 0)
        failSystem("write a temporary file", errno);

    const Allowance allowance(text.size(), context);
    const auto millionths = [](double value) { return std::to_string(std::llround(value * 1e6)); };
    const std::string reader = findReader(options);
    Process process({reader, std::to_string(protocol), format == Format::Step ? "step" : "iges",
                     millionths(options.tolerance), millionths(options.angleDegrees), std::to_string(threadLimit()),
                     std::to_string(allowance.bytes), std::to_string(allowance.seconds)},
                    input.get(), output.get());
    while (process.isRunning()) {
        context.stopIfCancelled();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }

    constexpr int librariesMissing = 127;
    if (process.exitStatus() == wrongProtocol || process.exitStatus() == librariesMissing)
        throw Error(ErrorCode::Io, reader + " is from another release of Sheaf, or lacks OpenCASCADE's libraries");
    const off_t size = lseek(fileno(output.get()), 0, SEEK_END);
    lseek(fileno(output.get()), 0, SEEK_SET);
    std::optional<Reply> reply = ReplyFile::read(output.get(), std::max<off_t>(size, 0));
    if (!reply)
        throw Error(ErrorCode::InvalidData,
                    "OpenCASCADE crashed on it, so it is probably damaged; download or export it again");
    checkOutcome(*reply, allowance);
    return std::move(*reply);
}

} // namespace sheaf::cad
