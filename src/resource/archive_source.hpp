#pragma once

#include <sheaf/resource/archive.hpp>

#include <map>

namespace sheaf {

/// Shows the files of an archive as a tree under `top`. No name in the archive can lead out of it.
class ArchiveSource final : public IFileSource {
public:
    static constexpr const char* top = "/";

    explicit ArchiveSource(const Archive& archive);

    /// The path of each file from the top, in order.
    [[nodiscard]] std::vector<std::string> names() const;

    [[nodiscard]] std::optional<std::filesystem::path> canonical(const std::filesystem::path& path) const override;
    [[nodiscard]] std::optional<std::uint64_t> fileSize(const std::filesystem::path& path) const override;
    [[nodiscard]] std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const override;
    [[nodiscard]] FileData read(const std::filesystem::path& path) const override;

private:
    const Archive& archive_;
    /// Positions among the archive's entries. In this order, the files under a folder lie together.
    std::map<std::string, std::size_t> files_;
};

} // namespace sheaf
