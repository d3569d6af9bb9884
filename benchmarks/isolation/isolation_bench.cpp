// Times the load of each file with Assimp in a child process, beside the same load with Assimp in this one.

#include <sheaf/loaders/builtin_loaders.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr const char* usage = "usage: sheaf_isolation_bench MEGABYTES FILE...\n"
                              "MEGABYTES is memory that this process holds meanwhile, as an application would.\n";

/// In a process of its own, since memory that an earlier load gave back makes the next faster than a user would see.
double millisecondsToLoad(const char* path, bool isolate, std::size_t heldBytes) {
    void* shared = mmap(nullptr, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    auto* milliseconds = static_cast<double*>(shared);
    const pid_t child = fork();
    if (child == 0) {
        const std::vector<char> held(heldBytes + 1, 1);
        sheaf::ResourceManager resources;
        sheaf::addBuiltinLoaders(resources);
        resources.setWarningHandler({});
        const auto start = std::chrono::steady_clock::now();
        [[maybe_unused]] const auto model = resources.load<sheaf::Model>(path, {.isolate = isolate});
        *milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        // Reading the memory keeps the compiler from leaving it out.
        _exit(std::ranges::count(held, 1) == std::ssize(held) ? 0 : 1);
    }
    int status = -1;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) throw std::runtime_error("a load failed");
    return *milliseconds;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        std::fputs(usage, stderr);
        return 2;
    }
    const std::size_t heldBytes = std::stoull(argv[1]) << 20;
    std::puts("file                 direct ms  isolated ms  ratio");
    for (const char* path : std::span(argv, argc).subspan(2)) {
        double direct = 1e30, isolated = direct;
        for (int run = 0; run < 9; ++run) {
            isolated = std::min(isolated, millisecondsToLoad(path, true, heldBytes));
            direct = std::min(direct, millisecondsToLoad(path, false, heldBytes));
        }
        std::printf("%-20s %9.1f %12.1f %6.2f\n", std::filesystem::path(path).filename().c_str(), direct, isolated,
                    isolated / direct);
        std::fflush(stdout);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
