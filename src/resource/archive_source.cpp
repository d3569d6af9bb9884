#include "resource/archive_source.hpp"

#include "core/paths.hpp"
#include "core/unicode.hpp"
#include "resource/file_names.hpp"

namespace sheaf {
namespace fs = std::filesystem;
namespace {

/// The path from the top, with no "..", no "." and no slash at either end.
std::string fromTop(std::string_view path) {
    std::string name;
    for (const std::string& part : splitPath(path).parts)
        if (part != "..") name.append(name.empty() ? "" : "/").append(part);
    return name;
}

/// What the names under a folder start with.
std::string prefixOf(const std::string& folder) {
    return folder.empty() ? "" : folder + '/';
}

} // namespace

ArchiveSource::ArchiveSource(const Archive& archive) : archive_(archive) {
    constexpr std::size_t longestPath = 1024;
    for (std::size_t i = 0; i < archive.entries().size(); ++i) {
        const std::string& name = archive.entries()[i].name;
        // Of two files with one name, unpacking would leave the later.
        if (name.size() <= longestPath) files_[fromTop(toUtf8(name))] = i;
    }
    files_.erase("");
}

std::vector<std::string> ArchiveSource::names() const {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& [name, entry] : files_) names.push_back(name);
    return names;
}

std::optional<fs::path> ArchiveSource::canonical(const fs::path& path) const {
    const std::string name = fromTop(toText(path));
    const std::string prefix = prefixOf(name);
    const auto inside = files_.lower_bound(prefix);
    const bool isFolder = inside != files_.end() && inside->first.starts_with(prefix);
    if (!isFolder && !files_.contains(name)) return std::nullopt;
    return toPath(top + name);
}

std::optional<std::uint64_t> ArchiveSource::fileSize(const fs::path& path) const {
    const auto file = files_.find(fromTop(toText(path)));
    if (file == files_.end()) return std::nullopt;
    return archive_.entries()[file->second].size;
}

std::vector<fs::path> ArchiveSource::list(const fs::path& folder) const {
    const std::string prefix = prefixOf(fromTop(toText(folder)));
    std::vector<fs::path> names;
    for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
        const std::string_view rest = std::string_view(file->first).substr(prefix.size());
        fs::path name = toPath(rest.substr(0, rest.find('/')));
        if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
    return names;
}

FileData ArchiveSource::read(const fs::path& path) const {
    return archive_.read(files_.at(fromTop(toText(path))));
}

} // namespace sheaf
