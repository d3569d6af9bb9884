#include "resource/companion_folder.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/disk_source.hpp"
#include "resource/file_names.hpp"

#include <algorithm>
#include <charconv>

namespace sheaf {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view folderExtension = ".files";
constexpr std::size_t longestStem = 200;

/// A file's stem, in characters that every system and JSON can hold.
std::string plainStem(const fs::path& file) {
    std::string stem;
    for (const char c : toText(file.stem())) {
        const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (isPlain || c == '-' || c == '_' || c == '.')
            stem += c;
        else
            stem += c == ' ' ? "_" : concat(std::hex, +static_cast<unsigned char>(c));
    }
    return stem.substr(0, longestStem);
}

/// No two files get the same one, and a text file can hold it with no escapes.
std::string folderNameFor(const fs::path& file) {
    const std::string name = toText(file.filename());
    const auto isAwkward = [](unsigned char c) { return c < ' ' || c == '"' || c == ':'; };
    if (name.size() <= longestStem && canBeWritten(name) && std::ranges::none_of(name, isAwkward))
        return concat(name, folderExtension);
    return concat(plainStem(file), '-', digestOfName(name), folderExtension);
}

/// The number that `text` starts with, or 0.
std::uint64_t leadingNumber(std::string_view text) {
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

} // namespace

CompanionFolder::CompanionFolder(const fs::path& mainFile)
    : stem_(plainStem(mainFile)), name_(folderNameFor(mainFile)), folder_(mainFile.parent_path() / toPath(name_)) {
    Saves earlier = listSaves();
    if (earlier.empty()) return;
    number_ = *earlier.rbegin() + 1;
    // A copy of the main file, or the file itself under a new name, still needs its save.
    for (const std::uint64_t save : savesNamedBeside(mainFile)) earlier.erase(save);
    for (const std::uint64_t save : savesNamedIn(mainFile))
        if (earlier.erase(save) > 0) replaced_.insert(save);
    remove(earlier);
}

CompanionFolder::~CompanionFolder() try {
    if (isCommitted_)
        remove(replaced_);
    else if (files_ > 0)
        remove({number_});
} catch (const std::exception&) {
    return; // The next save tries again.
}

bool CompanionFolder::isInOne(const fs::path& path) {
    const fs::path save = path.parent_path();
    return leadingNumber(toText(save.filename())) > 0 && save.parent_path().extension() == folderExtension;
}

fs::path CompanionFolder::add(std::string_view extension) {
    const std::string save = std::to_string(number_);
    if (files_ == 0 && !fs::create_directories(folder_ / save))
        fail(ErrorCode::Io, "something else has just made ", toText(folder_ / save));
    return toPath(concat(name_, '/', save, '/', stem_, '-', ++files_, extension));
}

CompanionFolder::Saves CompanionFolder::listSaves() const {
    Saves saves;
    for (const fs::path& name : DiskSource().list(folder_))
        if (const std::uint64_t number = leadingNumber(toText(name)); std::to_string(number) == toText(name))
            saves.insert(number);
    return saves;
}

CompanionFolder::Saves CompanionFolder::savesNamedIn(const fs::path& file) const {
    if (!DiskSource().fileSize(file)) return {};
    const FileData data = DiskSource().read(file);
    const std::string_view text = data.text();
    Saves saves;
    for (std::size_t at = text.find(name_); at != std::string_view::npos; at = text.find(name_, at + 1)) {
        // "car.model.files" is not named by "my car.model.files".
        const bool startsName = at == 0 || std::string_view("\"/\\").find(text[at - 1]) != std::string_view::npos;
        if (!startsName && lowerExtension(file) == ".model") continue;
        const std::size_t digits = text.find_first_not_of("/\\", at + name_.size());
        if (digits != std::string_view::npos) saves.insert(leadingNumber(text.substr(digits)));
    }
    return saves;
}

CompanionFolder::Saves CompanionFolder::savesNamedBeside(const fs::path& mainFile) const {
    const std::set<std::string> namingKinds{".model", ".mat", ".effect", lowerExtension(mainFile)};
    Saves saves;
    for (const fs::path& name : DiskSource().list(mainFile.parent_path())) {
        // "car.model.bak" and "car.model~" count too.
        const bool mayName =
            namingKinds.contains(lowerExtension(name)) || toText(name).starts_with(toText(mainFile.filename()));
        if (!mayName || name == mainFile.filename()) continue;
        try {
            saves.merge(savesNamedIn(mainFile.parent_path() / name));
        } catch (const Error&) {
            continue; // Someone else's, or gone since.
        }
    }
    return saves;
}

void CompanionFolder::remove(const Saves& saves) const {
    std::error_code ignored;
    for (const std::uint64_t number : saves) {
        const fs::path save = folder_ / std::to_string(number);
        if (fs::is_symlink(save)) continue;
        // A file that someone has put there stays, and so then does the folder.
        for (const fs::path& name : DiskSource().list(save)) {
            const std::string text = toText(name);
            if (text.starts_with(stem_ + '-') && leadingNumber(std::string_view(text).substr(stem_.size() + 1)) > 0)
                fs::remove(save / name, ignored);
        }
        if (fs::is_directory(save)) fs::remove(save, ignored);
    }
    if (!saves.empty() && !fs::is_symlink(folder_)) fs::remove(folder_, ignored);
}

} // namespace sheaf
