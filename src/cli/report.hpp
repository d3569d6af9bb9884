#pragma once

#include "commands.hpp"
#include "json.hpp"

#include <fstream>

namespace sheaf::cli {

/// Tells how each model went: as a JSON line, or for one model with no `--report` by its warnings and error alone.
class Report {
public:
    /// Throws if the report's file cannot be written, or holds something else.
    explicit Report(const RenderRequest& request);

    /// Whether warnings belong in the outcomes, and not on standard error.
    [[nodiscard]] bool hasLines() const { return hasLines_; }
    [[nodiscard]] bool hasFailure() const { return hasFailure_; }
    void add(const std::filesystem::path& model, const Json& outcome);

private:
    bool hasLines_, hasFailure_ = false;
    std::ofstream file_;
};

} // namespace sheaf::cli
