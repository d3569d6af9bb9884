#include "frame/planning/pass_timer.hpp"

namespace sheaf {

void PassTimer::beginFrame(bool isOn) {
    constexpr std::size_t mostFramesInFlight = 8;
    isOn_ = isOn;
    if (!isOn) return;
    if (frames_.size() == mostFramesInFlight) frames_.pop_front();
    frames_.emplace_back();
    mark({});
}

void PassTimer::mark(std::string_view pass) {
    if (!isOn_) return;
    const std::string& name = *names_.emplace(pass).first;
    frames_.back().push_back({name, std::chrono::steady_clock::now(), renderer_.markTime()});
}

const std::vector<PassTime>& PassTimer::times() {
    for (; !frames_.empty(); frames_.pop_front()) {
        const std::vector<Mark>& marks = frames_.front();
        if (renderer_.capabilities().timers && !renderer_.timeOf(marks.back().onDevice)) break;
        times_.clear();
        for (std::size_t i = 1; i < marks.size(); ++i) {
            const auto from = renderer_.timeOf(marks[i - 1].onDevice), to = renderer_.timeOf(marks[i].onDevice);
            times_.push_back({marks[i].pass,
                              std::chrono::duration<double, std::milli>(marks[i].onCpu - marks[i - 1].onCpu).count(),
                              from && to ? std::optional(1000 * std::max(*to - *from, 0.0)) : std::nullopt});
        }
    }
    return times_;
}

} // namespace sheaf
