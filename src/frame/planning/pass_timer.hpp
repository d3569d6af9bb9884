#pragma once

#include <sheaf/frame/frame_renderer.hpp>

#include <chrono>
#include <deque>
#include <set>

namespace sheaf {

/// Times the passes of frames. The device answers some frames late, and is never waited for.
class PassTimer {
public:
    explicit PassTimer(IRenderer& renderer) : renderer_(renderer) {}

    void beginFrame(bool isOn);
    /// Ends the pass that began at the last mark.
    void mark(std::string_view pass);
    /// Of the latest frame that the device has finished.
    const std::vector<PassTime>& times();

private:
    struct Mark {
        std::string_view pass;
        std::chrono::steady_clock::time_point onCpu;
        std::uint64_t onDevice;
    };

    IRenderer& renderer_;
    bool isOn_ = false;
    std::deque<std::vector<Mark>> frames_;
    std::vector<PassTime> times_;
    /// They outlast the passes of users.
    std::set<std::string, std::less<>> names_;
};

} // namespace sheaf
