#pragma once

#include <cstddef>

namespace sheaf::cli {

/// A bar on standard error, if that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { hide(); }

    void show(std::size_t done) const;
    /// Clears the line for other text.
    void hide() const;

private:
    std::size_t total_;
    bool isShown_;
};

} // namespace sheaf::cli
