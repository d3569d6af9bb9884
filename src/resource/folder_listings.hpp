#pragma once

#include <sheaf/resource/file_source.hpp>

#include <map>
#include <mutex>

namespace sheaf {

/// The names in one folder, for finding one that is spelled another way.
class FolderListing {
public:
    explicit FolderListing(const std::vector<std::filesystem::path>& names);

    /// `name` if it is there, or else the first that differs only as `foldName` forgives, or nothing.
    [[nodiscard]] std::optional<std::string> spellingOf(const std::string& name) const;

private:
    /// Each with its folded form first, in order.
    std::vector<std::pair<std::string, std::string>> names_;
};

/// Keeps listings from one load to the next while their folders do not change, so that loading a folder of models does
/// not list it once for each. Safe from several threads.
class FolderListings {
public:
    using Folder = std::pair<const IFileSource*, std::filesystem::path>;

    [[nodiscard]] std::shared_ptr<const FolderListing> of(const Folder& folder);

private:
    struct Kept {
        std::shared_ptr<const FolderListing> listing;
        std::int64_t version = 0;
        std::uint64_t lastUse = 0;
    };

    std::mutex mutex_;
    std::map<Folder, Kept> kept_;
    std::uint64_t uses_ = 0;
};

} // namespace sheaf
