#pragma once

#include "commands.hpp"

#include <mutex>
#include <set>

namespace sheaf::cli {

/// The files that a command has read, and so must not write.
class InputFiles {
public:
    /// Notes all that `resources` reads from now on. It must not load once this has gone.
    void watch(ResourceManager& resources);
    void add(const std::filesystem::path& file);
    /// Throws if `output` is one of them, by whatever path.
    void refuseToWrite(const std::filesystem::path& output) const;

private:
    mutable std::mutex mutex_;
    std::set<std::filesystem::path> files_;
};

} // namespace sheaf::cli
