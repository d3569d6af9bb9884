#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

namespace sheaf {

/// Creates or replaces a file, which is incomplete if this throws.
void writeFile(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// The next version of a file: a hidden one beside it, which takes its place in one step. Only one exists for a file at
/// a time, in all processes, so it is also the right to save that file. One that a killed process left is replaced.
class PendingFile {
public:
    /// Waits for any other of the same `target`.
    explicit PendingFile(std::filesystem::path target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    /// Without a `commit`, the disk is left as it was.
    ~PendingFile();

    void commit(std::span<const std::byte> bytes);

private:
    class Lock;

    std::filesystem::path target_, temporary_;
    std::unique_ptr<Lock> lock_;
    bool isCommitted_ = false;
};

} // namespace sheaf
