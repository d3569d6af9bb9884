#pragma once

#include <sheaf/sheaf.hpp>

#include <chrono>
#include <functional>
#include <vector>

/// Times what a job does between `start` and `stop`.
class Stopwatch {
public:
    void start() { start_ = std::chrono::steady_clock::now(); }
    void stop() { seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

    /// Times `step(i)` for each `i` below `count`.
    template <class Step>
    void repeat(int count, const Step& step) {
        start();
        for (int i = 0; i < count; ++i) step(i);
        stop();
    }

    double seconds = 0;

private:
    std::chrono::steady_clock::time_point start_;
};

/// Work whose time should grow in proportion to `count`.
struct Job {
    const char* name;
    int count;
    std::function<void(int count, Stopwatch& watch)> run;
};

[[nodiscard]] std::vector<Job> sceneJobs();
[[nodiscard]] std::vector<Job> drawingJobs();
[[nodiscard]] std::vector<Job> fileJobs();

[[nodiscard]] inline std::shared_ptr<sheaf::Mesh> newBox() {
    return std::make_shared<sheaf::Mesh>(sheaf::makeBox());
}

[[nodiscard]] inline std::shared_ptr<sheaf::Image> newImage(int side) {
    return std::make_shared<sheaf::Image>(sheaf::ImageFormat{side, side},
                                          std::vector<std::byte>(std::size_t(4) * side * side));
}
