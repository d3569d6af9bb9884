#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sheaf::test {

/// A new empty folder that is removed with everything in it when this goes out of scope.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Writes a file, and any folders on the way to it, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string readFile(const std::filesystem::path& path);

} // namespace sheaf::test
