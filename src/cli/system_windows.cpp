#include "system.hpp"

#include <sheaf/core/error.hpp>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

namespace sheaf::cli {
namespace {

/// Set in a worker, to the handle on which it answers. Its orders come on standard input.
constexpr const char* workerVariable = "SHEAF_WORKER_PIPE";
/// The exit status of a worker that was stopped for being silent.
constexpr UINT timedOut = 124;

using OwnedHandle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

void require(bool succeeded) {
    if (succeeded) return;
    const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
    throw Error(ErrorCode::Io, "cannot start a process: " + cause);
}

struct Pipe {
    Pipe() {
        HANDLE from = nullptr, to = nullptr;
        require(CreatePipe(&from, &to, nullptr, 0));
        reading.reset(from);
        writing.reset(to);
    }

    OwnedHandle reading, writing;
};

/// The stream takes the handle over.
std::FILE* openStream(HANDLE handle, const char* mode) {
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY), mode);
}

/// Processes in it end when it is closed, as it is if the command is killed.
OwnedHandle makeJob() {
    OwnedHandle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits)));
    return job;
}

OwnedHandle startWorker(HANDLE orders, HANDLE answers) {
    for (HANDLE handle : {orders, answers})
        require(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    require(SetEnvironmentVariableA(workerVariable, std::to_string(HandleToULong(answers)).c_str()));

    std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0'), commandLine = GetCommandLineW();
    require(GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS) != 0);
    STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = orders,
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION worker{};
    require(CreateProcessW(program.c_str(), commandLine.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                           &worker));
    CloseHandle(worker.hThread);
    return OwnedHandle(worker.hProcess);
}

/// Stops a process unless it is reset in time. With 0 seconds it never does.
class Watchdog {
public:
    Watchdog(HANDLE process, unsigned seconds)
        : timer_(CreateThreadpoolTimer(stop, process, nullptr)), seconds_(seconds) {
        require(timer_ != nullptr);
        reset();
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        SetThreadpoolTimer(timer_, nullptr, 0, 0);
        WaitForThreadpoolTimerCallbacks(timer_, TRUE);
        CloseThreadpoolTimer(timer_);
    }

    void reset() const {
        // A negative time counts from now, in tenths of a microsecond.
        const auto ticks = static_cast<std::uint64_t>(std::int64_t{-10'000'000} * seconds_);
        FILETIME due{static_cast<DWORD>(ticks), static_cast<DWORD>(ticks >> 32)};
        if (seconds_ > 0) SetThreadpoolTimer(timer_, &due, 0, 0);
    }

private:
    static void CALLBACK stop(PTP_CALLBACK_INSTANCE /*call*/, void* process, PTP_TIMER /*timer*/) {
        TerminateProcess(process, timedOut);
    }

    PTP_TIMER timer_;
    unsigned seconds_;
};

std::optional<std::string> causeOfEnd(HANDLE process, unsigned timeout) {
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    if (status == 0) return std::nullopt;
    if (status == timedOut) return tookTooLong(timeout);
    // The codes of exceptions have their top bit set.
    if (status < 0x80000000) return "the process exited with status " + std::to_string(status);
    std::ostringstream cause;
    cause << "the process crashed: exception 0x" << std::hex << status;
    return cause.str();
}

/// Without this, a crash would wait for someone to close its dialogue.
LONG WINAPI endQuietly(EXCEPTION_POINTERS* /*exception*/) {
    return EXCEPTION_EXECUTE_HANDLER;
}

} // namespace

std::optional<std::string> runIsolated(const Work& /*work*/, const Json& orders, const SendLine& receive,
                                       unsigned timeout) {
    Pipe toWorker, fromWorker;
    const OwnedHandle job = makeJob();
    const OwnedHandle worker = startWorker(toWorker.reading.get(), fromWorker.writing.get());
    AssignProcessToJobObject(job.get(), worker.get());
    toWorker.reading.reset();
    fromWorker.writing.reset();
    const Watchdog watchdog(worker.get(), timeout);

    std::FILE* out = openStream(toWorker.writing.release(), "wb");
    std::fputs(format(orders, -1).c_str(), out);
    std::fclose(out);
    receiveLines(openStream(fromWorker.reading.release(), "rb"), [&](const std::string& line) {
        watchdog.reset();
        receive(line);
    });
    return causeOfEnd(worker.get(), timeout);
}

void serveIfWorker(const Work& work) {
    const char* answers = std::getenv(workerVariable);
    if (!answers) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(endQuietly);

    std::FILE* out = openStream(ULongToHandle(std::stoul(answers)), "wb");
    work(Json::parse(stdin), [&](const std::string& line) {
        std::fputs(line.c_str(), out);
        if (std::fflush(out) != 0) std::_Exit(1);
    });
    std::_Exit(0);
}

std::vector<std::string> startConsole(int /*argc*/, char** /*argv*/) {
    // The console outlives the command, and goes back to its own code page.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });

    // `argv` has only the letters of the system's own language.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) {
        const std::u8string text = std::filesystem::path(wide[i]).u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    LocalFree(static_cast<void*>(wide));
    return arguments;
}

bool isTerminal(std::FILE* stream) {
    // `_isatty` would say yes to NUL too.
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

void makeBinary(std::FILE* stream) {
    _setmode(_fileno(stream), _O_BINARY);
}

} // namespace sheaf::cli
