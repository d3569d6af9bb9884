// Times Sheaf's whole load of each file beside Assimp's read with no post-processing, or, for .mesh, beside reading
// the file's bytes.

#include "sample_files.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>

#include <assimp/Importer.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <limits>
#include <random>
#include <span>

namespace {
namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: sheaf_load_bench [--triangles N] [--nodes N] [--runs N] [--keep FOLDER] [FILE...]\n"
    "Without files it writes its own: 2000000 triangles and 100000 nodes, unless told otherwise.\n";

struct Options {
    std::size_t triangles = 2'000'000, nodes = 100'000, runs = 3;
    fs::path keep;
    std::vector<fs::path> files;
};

std::optional<Options> parse(std::span<char*> arguments) {
    Options options;
    const std::map<std::string_view, std::size_t*> counts{
        {"--triangles", &options.triangles}, {"--nodes", &options.nodes}, {"--runs", &options.runs}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view name = arguments[i];
        if (!name.starts_with('-')) {
            options.files.emplace_back(name);
            continue;
        }
        if (++i == arguments.size()) return {};
        const std::string_view value = arguments[i];
        const char* end = value.data() + value.size();
        if (name == "--keep") {
            options.keep = value;
            continue;
        }
        const auto count = counts.find(name);
        if (count == counts.end()) return {};
        const auto [next, error] = std::from_chars(std::to_address(value.begin()), end, *count->second);
        if (error != std::errc() || next != end || *count->second == 0) return {};
    }
    return options;
}

/// Milliseconds, and the peak megabytes of the process.
struct Cost {
    double wall = std::numeric_limits<double>::infinity(), processor = wall, memory = wall;

    void keepBest(const Cost& run) {
        *this = {std::min(wall, run.wall), std::min(processor, run.processor), std::min(memory, run.memory)};
    }
};

/// Runs `work` in a process of its own, because memory that an earlier load gave back to the allocator makes the next
/// several times faster than a user would see. Freeing what `work` returns is not counted.
template <class Work>
Cost measure(const Work& work) {
    std::fflush(stdout);
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    Cost cost;
    if (child == 0) {
        try {
            const auto start = std::chrono::steady_clock::now();
            const std::clock_t startTicks = std::clock();
            [[maybe_unused]] const auto result = work();
            cost.wall = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
            cost.processor = 1000.0 * static_cast<double>(std::clock() - startTicks) / CLOCKS_PER_SEC;
            _exit(write(ends[1], &cost, sizeof cost) < 0 ? 1 : 0);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "%s\n", error.what());
            _exit(1);
        }
    }
    close(ends[1]);
    const bool answered = read(ends[0], &cost, sizeof cost) == sizeof cost;
    close(ends[0]);
    rusage used{};
    wait4(child, nullptr, 0, &used);
    if (!answered) throw std::runtime_error("the benchmark stopped, since a step failed");
    cost.memory = static_cast<double>(used.ru_maxrss) * 1024 / 1e6;
    return cost;
}

template <class T>
auto loadWithSheaf(const fs::path& path) {
    sheaf::ResourceManager resources;
    sheaf::addBuiltinLoaders(resources);
    return resources.load<T>(path);
}

auto readBytes(const fs::path& path) {
    const std::uintmax_t size = fs::file_size(path);
    auto bytes = std::make_unique_for_overwrite<char[]>(size);
    std::ifstream(path, std::ios::binary).read(bytes.get(), static_cast<std::streamsize>(size));
    return bytes;
}

auto readWithAssimp(const fs::path& path) {
    auto importer = std::make_unique<Assimp::Importer>();
    if (!importer->ReadFile(path.string(), 0))
        throw std::runtime_error("Assimp cannot read " + path.string() + ": " + importer->GetErrorString());
    return importer;
}

void compare(const fs::path& path, std::size_t runs) {
    const bool isMesh = path.extension() == ".mesh";
    Cost ours, theirs;
    for (std::size_t run = 0; run < runs; ++run) {
        ours.keepBest(isMesh ? measure([&] { return loadWithSheaf<sheaf::Mesh>(path); })
                             : measure([&] { return loadWithSheaf<sheaf::Model>(path); }));
        theirs.keepBest(isMesh ? measure([&] { return readBytes(path); })
                               : measure([&] { return readWithAssimp(path); }));
    }
    std::printf("%-16s %-9s %9.1f %9.1f %6.2f %9.2f %9.0f %9.0f\n", path.filename().c_str(),
                isMesh ? "file read" : "Assimp", ours.wall, theirs.wall, ours.wall / theirs.wall,
                ours.processor / theirs.processor, ours.memory, theirs.memory);
}

} // namespace

int main(int argc, char** argv) {
    auto options = parse(std::span(argv, argc).subspan(1));
    if (!options) {
        std::fputs(usage, stderr);
        return 2;
    }
    fs::path scratch;
    int status = 0;
    try {
        if (options->files.empty()) {
            if (options->keep.empty())
                scratch = fs::temp_directory_path() / ("sheaf-load-" + std::to_string(std::random_device()()));
            const fs::path& folder = scratch.empty() ? options->keep : scratch;
            fs::create_directories(folder);
            measure([&] {
                writeSampleFiles(folder, options->triangles, options->nodes);
                return 0;
            });
            for (const char* name : sampleNames) options->files.push_back(folder / name);
        }
        std::puts("file             other      Sheaf ms  other ms  ratio CPU ratio  Sheaf MB  other MB");
        for (const fs::path& file : options->files) compare(file, options->runs);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        status = 1;
    }
    std::error_code ignored;
    if (!scratch.empty()) fs::remove_all(scratch, ignored);
    return status;
}
