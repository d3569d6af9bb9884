#pragma once

#include "commands.hpp"

namespace sheaf::cli {

/// One model, and the picture that it gives. A sequence and data outputs add to that name.
struct Job {
    std::filesystem::path model, output;
};

/// Whether the request names several models or a folder, so that its output is a folder.
[[nodiscard]] bool namesManyModels(const RenderRequest& request);

/// In an order, and with names, that are the same in every shard and rerun. No two share an output.
[[nodiscard]] std::vector<Job> listJobs(const RenderRequest& request);

} // namespace sheaf::cli
