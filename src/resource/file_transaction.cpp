#include "resource/file_transaction.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace sheaf {
namespace fs = std::filesystem;

FileTransaction::FileTransaction() {
    std::random_device random;
    tag_ = concat(".sheaf-", std::hex, random(), random(), '-');
}

FileTransaction::~FileTransaction() {
    std::error_code ignored;
    for (const File& file : files_) {
        fs::remove(file.isInPlace ? file.target : file.temporary, ignored);
        if (!file.backup.empty()) fs::rename(file.backup, file.target, ignored);
    }
    for (const fs::path& folder : newFolders_) fs::remove(folder, ignored);
}

void FileTransaction::createFolder(const fs::path& folder) {
    if (folder.empty() || fs::exists(folder)) return;
    createFolder(folder.parent_path());
    if (fs::create_directory(folder)) newFolders_.insert(newFolders_.begin(), folder);
}

void FileTransaction::write(const fs::path& target, std::span<const std::byte> bytes) {
    const fs::file_status existing = fs::status(target);
    if (fs::exists(existing) && !fs::is_regular_file(existing))
        fail(ErrorCode::Io, toText(target), " exists and is not a regular file");

    std::unique_lock lock(mutex_);
    const fs::path temporary = target.parent_path() / concat(tag_, files_.size(), ".tmp");
    files_.push_back({target, temporary});
    lock.unlock();

    std::ofstream file(temporary, std::ios::binary);
    if (file && fs::exists(existing)) {
        std::error_code ignored; // Some file systems have no permissions.
        fs::permissions(temporary, existing.permissions(), ignored);
    }
    if (file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) file.close();
    if (!file)
        fail(ErrorCode::Io, "cannot write in the folder ", toText(fs::absolute(target).parent_path()), ": ",
             std::generic_category().message(errno));
}

void FileTransaction::commit() {
    for (File& file : files_) {
        // Nothing can fail after the last rename, so that one needs no way back and replaces its file in one step.
        if (&file != &files_.back() && fs::exists(fs::symlink_status(file.target))) {
            fs::path backup = fs::path(file.temporary).replace_extension(".old");
            fs::rename(file.target, backup);
            file.backup = std::move(backup);
        }
        fs::rename(file.temporary, file.target);
        file.isInPlace = true;
    }
    std::error_code ignored;
    for (const File& file : files_)
        if (!file.backup.empty()) fs::remove(file.backup, ignored);
    files_.clear();
    newFolders_.clear();
}

} // namespace sheaf
