#include "resource/pending_file.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/file_names.hpp"

#include <cerrno>
#include <fstream>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace sheaf {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void failToWrite(const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    fail(ErrorCode::Io, "cannot write in the folder ", toText(fs::absolute(path).parent_path()), ": ", cause);
}

} // namespace

// The system lets go of either kind of lock when its process dies.
#ifdef _WIN32

class PendingFile::Lock {
public:
    explicit Lock(const fs::path& path)
        : mutex_(CreateMutexA(nullptr, FALSE, concat("sheaf-", digestOfName(toText(path))).c_str())) {
        WaitForSingleObject(mutex_, INFINITE);
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        ReleaseMutex(mutex_);
        CloseHandle(mutex_);
    }

private:
    HANDLE mutex_;
};

#else

/// Makes a new, empty file at a path, and holds a lock on it.
class PendingFile::Lock {
public:
    explicit Lock(const fs::path& path) {
        while (!tryToTake(path)) release();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { release(); }

private:
    bool tryToTake(const fs::path& path) {
        constexpr int access = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
        file_ = open(path.c_str(), access | O_CREAT | O_EXCL, 0666);
        const bool isNew = file_ >= 0;
        if (!isNew && errno != EEXIST) failToWrite(path);
        if (!isNew) file_ = open(path.c_str(), access);
        if (file_ < 0 && errno == ENOENT) return false;
        if (file_ < 0) failToWrite(path);

        while (flock(file_, LOCK_EX) != 0 && errno == EINTR) continue;
        // Whoever held the lock has since renamed or removed the file, unless they were killed.
        struct stat held{}, named{};
        if (fstat(file_, &held) != 0 || lstat(path.c_str(), &named) != 0 || held.st_ino != named.st_ino) return false;
        if (isNew || unlink(path.c_str()) == 0) return isNew;
        release();
        failToWrite(path);
    }

    void release() const {
        if (file_ < 0) return;
        // Closing is not enough, since a forked child may have the file open too.
        flock(file_, LOCK_UN);
        close(file_);
    }

    int file_ = -1;
};

#endif

void writeFile(const fs::path& path, std::span<const std::byte> bytes) {
    std::ofstream file(path, std::ios::binary);
    if (file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) file.close();
    if (!file) failToWrite(path);
}

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)),
      temporary_(target_.parent_path() / concat(".sheaf-", digestOfName(toText(target_.filename())), ".tmp")),
      lock_(std::make_unique<Lock>(temporary_)) {}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!isCommitted_) fs::remove(temporary_, ignored);
}

void PendingFile::commit(std::span<const std::byte> bytes) {
    const fs::file_status old = fs::status(target_);
    if (fs::exists(old) && !fs::is_regular_file(old))
        fail(ErrorCode::Io, toText(target_), " exists and is not a regular file");

    // A private file stays private throughout. Some file systems have no permissions.
    std::error_code ignored;
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions() | fs::perms::owner_write, ignored);
    writeFile(temporary_, bytes);
    fs::rename(temporary_, target_);
    isCommitted_ = true;
    if (fs::exists(old)) fs::permissions(target_, old.permissions(), ignored);
}

} // namespace sheaf
