#pragma once

#include <sheaf/resource/file_source.hpp>

namespace sheaf {

/// The files of the operating system.
class DiskSource final : public IFileSource {
public:
    [[nodiscard]] std::optional<std::filesystem::path> canonical(const std::filesystem::path& path) const override;
    [[nodiscard]] std::optional<std::uint64_t> fileSize(const std::filesystem::path& path) const override;
    [[nodiscard]] std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const override;
    [[nodiscard]] std::int64_t version(const std::filesystem::path& path) const override;
    [[nodiscard]] std::int64_t folderVersion(const std::filesystem::path& folder) const override;
    [[nodiscard]] FileData read(const std::filesystem::path& path) const override;
};

} // namespace sheaf
