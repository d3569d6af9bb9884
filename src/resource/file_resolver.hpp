#pragma once

#include <sheaf/resource/load_context.hpp>

#include "resource/file_names.hpp"
#include "resource/folder_listings.hpp"

#include <map>
#include <mutex>

namespace sheaf {

/// The part of `path` below `folder`, or an empty path if it lies elsewhere. Both are canonical.
[[nodiscard]] std::filesystem::path below(const std::filesystem::path& folder, const std::filesystem::path& path);

/// A regular file, by its canonical path in the source that has it.
struct FoundFile {
    const IFileSource* source = nullptr;
    std::filesystem::path path;

    /// Throws if the file is larger than the limit.
    [[nodiscard]] FileData read(const Limits& limits) const;
    friend bool operator==(const FoundFile&, const FoundFile&) = default;
};

/// Where a manager looks for files.
struct FileLocations {
    /// In the order in which they are tried. The last is the disk.
    std::vector<std::shared_ptr<const IFileSource>> sources;
    std::vector<std::filesystem::path> searchPaths;
    mutable FolderListings listings;

    [[nodiscard]] const IFileSource& disk() const { return *sources.back(); }
    /// Finds a file that the application named, which may lie anywhere. Throws `NotFound`.
    [[nodiscard]] FoundFile find(const std::filesystem::path& path) const;
};

/// Finds the files that one file names, and those that they name in turn, and keeps them all within the folders that
/// the first file may read. Safe from several threads.
class FileResolver {
public:
    /// `first` is nothing for bytes in memory, which may read the search paths alone.
    /// For a file in an archive, `locations` are that archive alone, and `outside` finds what it lacks.
    FileResolver(const FileLocations& locations, std::optional<FoundFile> first, FileResolver* outside = nullptr);

    /// `holder` is the canonical path of the file that holds the reference, or nothing for bytes in memory.
    /// Throws `NotFound` or `AccessDenied`.
    [[nodiscard]] FoundFile find(const FileReference& reference, const std::optional<std::filesystem::path>& holder);
    /// The same image in another format, if one lies beside it.
    [[nodiscard]] std::optional<FoundFile> findConverted(const FoundFile& image);

private:
    struct Search;
    using Parts = std::span<const std::string>;

    [[nodiscard]] std::optional<FoundFile> findReadings(const std::vector<WrittenPath>& readings, bool isImage,
                                                        const std::optional<std::filesystem::path>& holder);
    [[nodiscard]] std::optional<FoundFile> findReading(const WrittenPath& written, Search& search);
    [[nodiscard]] std::optional<FoundFile> findUnder(std::span<const std::filesystem::path> folders, Parts parts,
                                                     const Search& search);
    [[nodiscard]] std::optional<FoundFile> accept(const IFileSource& source, const std::filesystem::path& path,
                                                  const Search& search) const;
    [[nodiscard]] std::optional<FoundFile> placeNamed(const WrittenPath& written,
                                                      const std::optional<std::filesystem::path>& holder) const;
    [[nodiscard]] bool mayRead(const FoundFile& file, bool isImage) const;
    [[nodiscard]] std::optional<std::filesystem::path> inAnyCase(const IFileSource& source,
                                                                 std::filesystem::path folder, Parts parts);
    [[nodiscard]] const FolderListing& listingOf(const IFileSource& source, const std::filesystem::path& folder);
    [[nodiscard]] std::vector<std::filesystem::path> withImageFolders(std::vector<std::filesystem::path> folders);

    const FileLocations& locations_;
    std::optional<FoundFile> first_;
    FileResolver* outside_;
    std::mutex mutex_;
    /// As this load first saw them.
    std::map<FolderListings::Folder, std::shared_ptr<const FolderListing>> listings_;
};

} // namespace sheaf
