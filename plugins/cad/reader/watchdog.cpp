#include "reader/watchdog.hpp"

#include <array>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace sheaf::cad {
namespace {

/// `statistics` is Linux's /proc/self/statm. There the peak that `getrusage` gives starts at that of the parent.
std::uint64_t bytesInUse(int statistics) {
    std::array<char, 128> text{};
    if (pread(statistics, text.data(), text.size() - 1, 0) > 0) {
        char* afterSize = nullptr;
        static_cast<void>(std::strtoull(text.data(), &afterSize, 10));
        return std::strtoull(afterSize, nullptr, 10) * sysconf(_SC_PAGESIZE);
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return usage.ru_maxrss * std::uint64_t{1024};
#endif
}

} // namespace

void finishWith(Reply reply, std::FILE* output) {
    static std::mutex first;
    first.lock();
    std::_Exit(ReplyFile::write(std::move(reply), output) ? 0 : 1);
}

void startWatchdog(std::uint64_t mostBytes, std::uint64_t mostSeconds, std::FILE* output) {
    const int statistics = open("/proc/self/statm", O_RDONLY);
    const std::uint64_t bytesAtStart = bytesInUse(statistics);
    const std::clock_t timeAtStart = std::clock();
    std::thread([=, parent = getppid()] {
        // Waiting for ever takes no processor time, so a small share of the time on the clock counts too.
        constexpr double secondsPerTurn = 0.01, shareOfWaiting = 0.02;
        for (double turns = 0; getppid() == parent; ++turns) {
            const double seconds = std::max(static_cast<double>(std::clock() - timeAtStart) / CLOCKS_PER_SEC,
                                            turns * secondsPerTurn * shareOfWaiting);
            if (mostSeconds > 0 && seconds > static_cast<double>(mostSeconds))
                finishWith({.outcome = Outcome::OutOfTime}, output);
            if (mostBytes > 0 && bytesInUse(statistics) > bytesAtStart + mostBytes)
                finishWith({.outcome = Outcome::OutOfMemory}, output);
            std::this_thread::sleep_for(std::chrono::duration<double>(secondsPerTurn));
        }
        std::_Exit(1);
    }).detach();
}

} // namespace sheaf::cad
