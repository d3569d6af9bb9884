#pragma once

#include <sheaf/export.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// Read-only bytes, kept alive by `owner`. Cheap to copy.
struct FileData {
    std::span<const std::byte> bytes; ///< The whole file.
    /// May be null if the bytes outlive every use.
    std::shared_ptr<const void> owner;

    /// Takes over `buffer`.
    [[nodiscard]] SHEAF_API static FileData from(std::vector<std::byte> buffer);
    /// The bytes as text, without a UTF-8 byte-order mark.
    [[nodiscard]] SHEAF_API std::string_view text() const;
};

/// Where files come from: the disk by default, or your own pack file. Called from several threads at once.
class SHEAF_API IFileSource {
public:
    virtual ~IFileSource() = default;

    /// The one true name of a file or folder, links resolved, or nothing if there is none at `path`.
    [[nodiscard]] virtual std::optional<std::filesystem::path> canonical(const std::filesystem::path& path) const = 0;
    /// The size of a regular file, or nothing for anything else.
    [[nodiscard]] virtual std::optional<std::uint64_t> fileSize(const std::filesystem::path& path) const = 0;
    /// The names in a folder, for finding a file whose letter case differs. May be empty.
    [[nodiscard]] virtual std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const = 0;
    /// A number that differs after the file has been written, for reloading. By default files never change.
    [[nodiscard]] virtual std::int64_t version(const std::filesystem::path& /*path*/) const { return 0; }
    /// A number that differs after a name in a folder has come or gone, so that one `list` can serve many loads.
    /// 0 means "unknown", and then each load lists the folder if it needs to.
    [[nodiscard]] virtual std::int64_t folderVersion(const std::filesystem::path& /*folder*/) const { return 0; }
    /// Throws if the file cannot be read.
    [[nodiscard]] virtual FileData read(const std::filesystem::path& path) const = 0;
};

} // namespace sheaf
