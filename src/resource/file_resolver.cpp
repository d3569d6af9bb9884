#include "resource/file_resolver.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/companion_folder.hpp"
#include "resource/image_names.hpp"

#include <algorithm>
#include <array>

namespace sheaf {
namespace fs = std::filesystem;
namespace {

constexpr std::array imageFolderNames{"textures", "images", "maps", "materials"};
constexpr std::size_t longestName = 4096;
constexpr std::size_t mostParts = 64, longestTail = 8;

bool isInImageFolder(const fs::path& parent, const fs::path& file) {
    const fs::path relative = below(parent, file);
    return relative.has_parent_path() && std::ranges::any_of(imageFolderNames, [&](const char* name) {
               return foldName(name) == foldName(toText(*relative.begin()));
           });
}

fs::path join(fs::path folder, std::span<const std::string> parts) {
    for (const std::string& part : parts) folder /= toPath(part);
    return folder;
}

} // namespace

fs::path below(const fs::path& folder, const fs::path& path) {
    fs::path relative = path.lexically_relative(folder);
    return relative.empty() || *relative.begin() == ".." ? fs::path() : relative;
}

FileData FoundFile::read(const Limits& limits) const {
    const std::uint64_t size = source->fileSize(path).value_or(0);
    if (size > limits.fileBytes)
        fail(ErrorCode::LimitExceeded, toText(path.filename()), " has ", size, " bytes, and the limit is ",
             limits.fileBytes, " (Limits::fileBytes)");
    return source->read(path);
}

FoundFile FileLocations::find(const fs::path& path) const {
    std::vector candidates{path};
    if (path.is_relative())
        for (const fs::path& folder : searchPaths) candidates.push_back(folder / path);

    bool isSomethingElse = false;
    for (const fs::path& candidate : candidates) {
        for (const auto& source : sources) {
            auto canonical = source->canonical(candidate);
            if (canonical && source->fileSize(*canonical)) return {source.get(), std::move(*canonical)};
            isSomethingElse |= canonical.has_value();
        }
    }
    if (isSomethingElse) fail(ErrorCode::NotFound, "this is not a regular file, but a folder, pipe or device");
    fail(ErrorCode::NotFound, "there is no such file", candidates.size() > 1 ? ", here or in the search paths" : "");
}

/// The state of one `find`.
struct FileResolver::Search {
    bool isImage;
    /// What a relative path may start from, nearest first.
    std::vector<fs::path> folders;
    /// What the tail of a path may start from. Empty until it is needed.
    std::vector<fs::path> tailFolders;
    /// The name is one of many guesses, which are looked up in the folders' listings without asking the disk for each.
    bool isGuess = false;
};

FileResolver::FileResolver(const FileLocations& locations, std::optional<FoundFile> first, FileResolver* outside)
    : locations_(locations), first_(std::move(first)), outside_(outside) {}

FoundFile FileResolver::find(const FileReference& reference, const std::optional<fs::path>& holder) {
    if (reference.name.size() > longestName)
        fail(ErrorCode::NotFound, "cannot find \"", reference.name.substr(0, 60), "...\": the name is too long");

    const std::vector<WrittenPath> readings = readingsOf(reference.name);
    if (auto file = findReadings(readings, reference.isImage, holder)) return std::move(*file);
    if (outside_) return outside_->find(reference, holder);

    // The error follows from the name alone, so that it tells nothing about the files outside.
    const char* moveIt = first_ ? "put it beside the file that names it, or " : "";
    for (const WrittenPath& written : readings)
        if (const auto place = placeNamed(written, holder); place && !mayRead(*place, reference.isImage))
            fail(ErrorCode::AccessDenied, '"', reference.name, "\" points outside the folders that may be read; ",
                 moveIt, "add the search path ", toText(place->path.parent_path()));
    fail(ErrorCode::NotFound, "cannot find \"", reference.name, "\" in the folders that may be read; ", moveIt,
         "add its folder as a search path");
}

std::optional<FoundFile> FileResolver::findConverted(const FoundFile& image) {
    const fs::path folder = image.path.parent_path();
    for (const std::string& name : convertedNames(toText(image.path.filename())))
        if (auto file = findUnder({&folder, 1}, {&name, 1}, {.isImage = true, .isGuess = true})) return file;
    return std::nullopt;
}

std::optional<FoundFile> FileResolver::findReadings(const std::vector<WrittenPath>& readings, bool isImage,
                                                    const std::optional<fs::path>& holder) {
    Search search{.isImage = isImage};
    if (holder) search.folders.push_back(holder->parent_path());
    if (first_ && (!holder || holder->parent_path() != first_->path.parent_path()))
        search.folders.push_back(first_->path.parent_path());
    search.folders.insert(search.folders.end(), locations_.searchPaths.begin(), locations_.searchPaths.end());

    for (const WrittenPath& written : readings)
        if (auto file = findReading(written, search)) return file;
    if (!isImage) return std::nullopt;

    // Packs name the artist's .psd or .tga, and ship a .png.
    search.isGuess = true;
    for (WrittenPath written : readings) {
        for (std::string& name : convertedNames(written.parts.back())) {
            written.parts.back() = std::move(name);
            if (auto file = findReading(written, search)) return file;
        }
    }
    return std::nullopt;
}

/// Where a path points on this computer, if anywhere, without asking whether anything is there.
std::optional<FoundFile> FileResolver::placeNamed(const WrittenPath& written,
                                                  const std::optional<fs::path>& holder) const {
    if (const fs::path root = toPath(written.root); root.is_absolute() && !written.isRemote)
        return FoundFile{&locations_.disk(), join(root, written.parts).lexically_normal()};
    if (!written.root.empty() || !first_ || !holder || written.parts.front() != "..") return std::nullopt;
    return FoundFile{first_->source, join(holder->parent_path(), written.parts).lexically_normal()};
}

std::optional<FoundFile> FileResolver::findReading(const WrittenPath& written, Search& search) {
    const Parts parts = written.parts;
    if (parts.size() > mostParts) return std::nullopt;
    if (written.root.empty()) {
        if (auto file = findUnder(search.folders, parts, search)) return file;
    } else if (const fs::path root = toPath(written.root); root.is_absolute() && !written.isRemote) {
        if (auto file = findUnder({&root, 1}, parts, search)) return file;
    }

    // Sheaf wrote this path, and a file of that name anywhere else is from another save.
    if (CompanionFolder::isInOne(join({}, parts))) return std::nullopt;

    // The path is from another computer, or the files have moved: try ever shorter tails, down to the bare name.
    if (search.tailFolders.empty())
        search.tailFolders = search.isImage ? withImageFolders(search.folders) : search.folders;
    for (std::size_t count = std::min(parts.size(), longestTail); count > 0; --count) {
        const Parts tail = parts.last(count);
        if (std::ranges::find(tail, "..") != tail.end()) continue;
        if (auto file = findUnder(search.tailFolders, tail, search)) return file;
    }
    return std::nullopt;
}

std::optional<FoundFile> FileResolver::findUnder(std::span<const fs::path> folders, Parts parts, const Search& search) {
    for (const fs::path& folder : folders) {
        if (!search.isGuess)
            for (const auto& source : locations_.sources)
                if (auto file = accept(*source, join(folder, parts).lexically_normal(), search)) return file;
        for (const auto& source : locations_.sources)
            if (const auto path = inAnyCase(*source, folder, parts))
                if (auto file = accept(*source, *path, search)) return file;
    }
    return std::nullopt;
}

std::optional<FoundFile> FileResolver::accept(const IFileSource& source, const fs::path& path,
                                              const Search& search) const {
    auto canonical = source.canonical(path);
    if (!canonical || !source.fileSize(*canonical)) return std::nullopt;
    FoundFile file{&source, std::move(*canonical)};
    if (mayRead(file, search.isImage)) return file;
    return std::nullopt;
}

bool FileResolver::mayRead(const FoundFile& file, bool isImage) const {
    // A folder in a pack file says nothing about the folder of the same name on the disk.
    const IFileSource* disk = &locations_.disk();
    if (first_ && (file.source != disk || first_->source == disk)) {
        const fs::path folder = first_->path.parent_path();
        if (!below(folder, file.path).empty()) return true;
        if (isImage && isInImageFolder(folder.parent_path(), file.path)) return true;
    }
    return std::ranges::any_of(locations_.searchPaths, [&](const fs::path& folder) {
        return !below(file.source->canonical(folder).value_or(folder.lexically_normal()), file.path).empty();
    });
}

std::optional<fs::path> FileResolver::inAnyCase(const IFileSource& source, fs::path folder, Parts parts) {
    for (const std::string& part : parts) {
        const auto spelling = part == ".." ? part : listingOf(source, folder).spellingOf(part);
        // Other sources need not list their folders.
        if (!spelling && &source == &locations_.disk()) return std::nullopt;
        folder = (folder / toPath(spelling.value_or(part))).lexically_normal();
    }
    return folder;
}

const FolderListing& FileResolver::listingOf(const IFileSource& source, const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const FolderListing>& listing = listings_[{&source, folder}];
    if (!listing) listing = locations_.listings.of({&source, folder});
    return *listing;
}

/// Adds the conventional folders for images that exist, inside the first file's folder and then beside it.
std::vector<fs::path> FileResolver::withImageFolders(std::vector<fs::path> folders) {
    if (!first_) return folders;
    const fs::path own = first_->path.parent_path();
    // The FBX SDK unpacks a model's images into this one. It is that model's alone, so it comes first.
    const std::string unpacked = toText(first_->path.stem()) + ".fbm";
    if (auto folder = inAnyCase(*first_->source, own, {&unpacked, 1})) folders.insert(folders.begin(), *folder);

    const std::array<std::string, 2> gazebo{"materials", "textures"};
    for (const fs::path& parent : {own, own.parent_path()}) {
        for (const std::string name : imageFolderNames)
            if (auto folder = inAnyCase(*first_->source, parent, {&name, 1})) folders.push_back(std::move(*folder));
        if (auto folder = inAnyCase(*first_->source, parent, gazebo)) folders.push_back(std::move(*folder));
    }
    return folders;
}

} // namespace sheaf
