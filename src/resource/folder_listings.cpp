#include "resource/folder_listings.hpp"

#include "core/paths.hpp"
#include "core/unicode.hpp"

#include <algorithm>

namespace sheaf {

FolderListing::FolderListing(const std::vector<std::filesystem::path>& names) {
    names_.reserve(names.size());
    for (const std::filesystem::path& path : names) {
        std::string name = toText(path.filename());
        std::string folded = foldName(name);
        names_.emplace_back(std::move(folded), std::move(name));
    }
    std::ranges::sort(names_); // Also so that the same one of two spellings wins everywhere.
}

std::optional<std::string> FolderListing::spellingOf(const std::string& name) const {
    using Entry = decltype(names_)::value_type;
    const auto alike = std::ranges::equal_range(names_, foldName(name), {}, &Entry::first);
    if (alike.empty()) return std::nullopt;
    return std::ranges::count(alike, name, &Entry::second) > 0 ? name : alike.front().second;
}

std::shared_ptr<const FolderListing> FolderListings::of(const Folder& folder) {
    constexpr std::size_t mostKept = 64;
    const auto& [source, path] = folder;
    // Read first, so that a change during the listing makes it out of date.
    const std::int64_t version = source->folderVersion(path);
    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(folder); known != kept_.end() && known->second.version == version) {
        known->second.lastUse = ++uses_;
        return known->second.listing;
    }
    lock.unlock();
    auto listing = std::make_shared<const FolderListing>(source->list(path));
    if (version == 0) return listing;

    lock.lock();
    kept_[folder] = {listing, version, ++uses_};
    if (kept_.size() > mostKept)
        kept_.erase(std::ranges::min_element(kept_, {}, [](const auto& item) { return item.second.lastUse; }));
    return listing;
}

} // namespace sheaf
