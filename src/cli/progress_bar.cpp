#include "progress_bar.hpp"

#include "system.hpp"

#include <algorithm>
#include <iostream>

namespace sheaf::cli {
namespace {

constexpr std::size_t barWidth = 40;

} // namespace

ProgressBar::ProgressBar(std::size_t total) : total_(total), isShown_(total > 1 && isTerminal(stderr)) {
    show(0);
}

void ProgressBar::show(std::size_t done) const {
    if (!isShown_) return;
    const std::size_t filled = std::min(done, total_) * barWidth / total_;
    std::cerr << "\r[" << std::string(filled, '#') << std::string(barWidth - filled, ' ') << "] " << done << '/'
              << total_;
}

void ProgressBar::hide() const {
    // Not every console of Windows knows the code that clears a line.
    if (isShown_) std::cerr << '\r' << std::string(barWidth + 24, ' ') << '\r';
}

} // namespace sheaf::cli
