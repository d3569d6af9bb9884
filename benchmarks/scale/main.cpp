// Times public calls at one size and at ten times that, and fails if any grows much faster than its job.

#include "jobs.hpp"

#include <algorithm>
#include <cstdio>

namespace {

/// Ten is proportional, and a hundred is quadratic. Caches account for a factor of two or three.
constexpr double worstGrowth = 40;

double bestMilliseconds(const Job& job, int count, int runs) {
    double best = 1e30;
    for (int run = 0; run < runs; ++run) {
        Stopwatch watch;
        job.run(count, watch);
        best = std::min(best, 1000 * watch.seconds);
    }
    return best;
}

} // namespace

int main(int argc, char** argv) try {
    const std::string_view wanted = argc > 1 ? argv[1] : "";
    int timed = 0, tooSteep = 0;
    std::printf("%-52s %8s %10s %10s %7s\n", "job", "count", "ms", "ms at 10x", "growth");
    for (const std::vector<Job>& jobs : {sceneJobs(), drawingJobs(), fileJobs()}) {
        for (const Job& job : jobs) {
            if (std::string_view(job.name).find(wanted) == std::string_view::npos) continue;
            const double small = bestMilliseconds(job, job.count, 3), large = bestMilliseconds(job, 10 * job.count, 2);
            const bool isTooSteep = large > worstGrowth * small;
            std::printf("%-52s %8d %10.2f %10.2f %7.1f%s\n", job.name, job.count, small, large, large / small,
                        isTooSteep ? "  too steep" : "");
            std::fflush(stdout);
            ++timed;
            tooSteep += isTooSteep;
        }
    }
    if (timed == 0) std::fputs("usage: sheaf_scale_bench [PART OF A JOB'S NAME]\n", stderr);
    return timed > 0 && tooSteep == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
