#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <span>
#include <vector>

namespace sheaf {

/// Writes several files so that either all of them appear, complete, or the disk is left as it was.
class FileTransaction {
public:
    FileTransaction();
    FileTransaction(const FileTransaction&) = delete;
    FileTransaction& operator=(const FileTransaction&) = delete;
    /// Undoes everything, unless `commit` succeeded.
    ~FileTransaction();

    /// Makes a folder and any that are missing above it.
    void createFolder(const std::filesystem::path& folder);
    /// Writes `bytes` to a temporary file beside `target`. Safe from several threads.
    void write(const std::filesystem::path& target, std::span<const std::byte> bytes);
    /// Renames the files into place, in the order in which they were written.
    void commit();

private:
    struct File {
        std::filesystem::path target, temporary, backup;
        bool isInPlace = false;
    };

    std::string tag_;
    std::mutex mutex_;
    std::vector<File> files_;
    std::vector<std::filesystem::path> newFolders_;
};

} // namespace sheaf
