#pragma once

#include <functional>
#include <optional>
#include <string>

// What a batch needs from the operating system.
namespace sheaf::cli {

using SendLine = std::function<void(const std::string& line)>;

/// Runs `work` in a child process and hands each line that it sends to `receive`. A child that sends nothing for
/// `timeout` seconds is stopped. Returns why it ended early, if it did. Call it before this process has threads.
/// Windows has no `fork`, so there the work runs in this process.
[[nodiscard]] std::optional<std::string> runIsolated(const std::function<void(const SendLine& send)>& work,
                                                     const SendLine& receive, unsigned timeout);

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
