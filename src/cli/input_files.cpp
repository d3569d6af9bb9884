#include "input_files.hpp"

namespace sheaf::cli {
namespace fs = std::filesystem;

void InputFiles::watch(ResourceManager& resources) {
    resources.setReadHandler([this](const fs::path& file) { add(file); });
}

void InputFiles::add(const fs::path& file) {
    std::error_code absent;
    fs::path canonical = fs::canonical(file, absent);
    const std::scoped_lock lock(mutex_);
    if (!absent) files_.insert(std::move(canonical));
}

void InputFiles::refuseToWrite(const fs::path& output) const {
    std::error_code absent;
    const fs::path canonical = fs::canonical(output, absent);
    const std::scoped_lock lock(mutex_);
    if (!absent && files_.contains(canonical))
        throw Error(ErrorCode::AlreadyExists,
                    toText(output) +
                        ": this command reads that file, so it will not write over it; choose another name");
}

} // namespace sheaf::cli
