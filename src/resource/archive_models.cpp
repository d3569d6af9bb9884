#include "resource/archive_models.hpp"

#include "core/paths.hpp"
#include "core/unicode.hpp"

namespace sheaf {
namespace {

/// What a file may be, the likeliest to be wanted first. Only those of the best rank in an archive count.
enum class Rank { Model, Mesh, Archive, Doubtful, Other };

/// The files that macOS adds, and those in a `.git` folder.
bool isHidden(const std::string& name) {
    return name.starts_with('.') || name.starts_with("__MACOSX/") || name.find("/.") != std::string::npos;
}

Rank rankOf(const std::string& extension, const ManagerState& manager) {
    if (extension.empty()) return Rank::Other;
    // Some model formats use these, but most such files are manifests, height maps, map projections and the like.
    constexpr std::array shared{".xml", ".raw", ".prj", ".uc", ".scn"};
    if (manager.hasLoader(typeid(Model), extension))
        return std::ranges::count(shared, extension) > 0 ? Rank::Doubtful : Rank::Model;
    if (manager.hasLoader(typeid(Mesh), extension)) return Rank::Mesh;
    return manager.hasLoader(typeid(Archive), extension) ? Rank::Archive : Rank::Other;
}

std::string onePerLine(const std::vector<std::string>& names) {
    std::string lines;
    for (const std::string& name : names) lines += '\n' + name;
    return lines;
}

[[noreturn]] void failWithoutModel(const ArchiveSource& archive) {
    constexpr std::size_t mostShown = 10;
    std::vector<std::string> names = archive.names();
    std::erase_if(names, isHidden);
    if (names.empty()) fail(ErrorCode::UnknownFormat, "the archive is empty");
    const bool hasMore = names.size() > mostShown;
    if (hasMore) names.resize(mostShown);
    fail(ErrorCode::UnknownFormat, "the archive has no model in a format that can be read, only ", listNames(names),
         hasMore ? " and more" : "");
}

/// The models whose path, or its end, is spelled like `entry`.
std::vector<std::string> modelsCalled(const std::string& entry, std::vector<std::string> models) {
    const std::string end = foldName('/' + entry);
    std::erase_if(models, [&](const std::string& name) { return !foldName('/' + name).ends_with(end); });
    return models;
}

} // namespace

std::vector<std::string> listModels(const ArchiveSource& archive, const ManagerState& manager) {
    std::map<std::string, Rank> rankOfExtension;
    std::map<Rank, std::vector<std::string>> byRank;
    for (std::string& name : archive.names()) {
        if (isHidden(name)) continue;
        const auto [known, isNew] = rankOfExtension.try_emplace(lowerExtension(toPath(name)));
        if (isNew) known->second = rankOf(known->first, manager);
        if (known->second != Rank::Other) byRank[known->second].push_back(std::move(name));
    }
    if (byRank.empty()) return {};
    return std::move(byRank.begin()->second);
}

ChosenModel chooseModel(const ArchiveSource& archive, const std::filesystem::path& archiveName,
                        const std::string& entry, const ManagerState& manager) {
    if (!entry.empty() && archive.fileSize(toPath(entry))) return {entry, {}};
    const std::vector<std::string> all = listModels(archive, manager);
    if (all.empty()) failWithoutModel(archive);

    const std::vector<std::string> models = entry.empty() ? all : modelsCalled(entry, all);
    if (models.size() == 1) return {models.front(), {}};
    // With the name in front, the code stays: the fault is not the file's.
    if (models.size() > 1)
        fail(ErrorCode::InvalidArgument, toText(archiveName), ": it holds ", models.size(),
             " models; choose one with LoadOptions::entry, or --entry:", onePerLine(models));

    for (const std::string& name : all)
        if (entry.starts_with(name + '/')) return {name, entry.substr(name.size() + 1)};
    if (all.size() == 1 && manager.hasLoader(typeid(Archive), lowerExtension(toPath(all.front()))))
        return {all.front(), entry};
    fail(ErrorCode::NotFound, "it has no model \"", entry, "\"; choose one of:", onePerLine(all));
}

} // namespace sheaf
