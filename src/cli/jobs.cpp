#include "jobs.hpp"

#include <sheaf/core/error.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace sheaf::cli {
namespace {
namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_directory(path, unreadable);
}

std::vector<fs::path> modelsUnder(const fs::path& folder, const ResourceManager& resources) {
    std::vector<fs::path> models;
    for (const auto& entry : fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        const fs::path& path = entry.path();
        // macOS leaves "._name" beside each file on other disks.
        if (!isFolder(path) && path.has_extension() && !toText(path.filename()).starts_with('.') &&
            (resources.canLoad<Model>(path) || resources.canLoad<Mesh>(path)))
            models.push_back(path);
    }
    std::ranges::sort(models);
    return models;
}

/// The path from `base`, or the whole path for a file that lies elsewhere.
fs::path mirroredName(const fs::path& model, const fs::path& base) {
    const fs::path whole = fs::absolute(model).lexically_normal();
    const fs::path inside = whole.lexically_relative(fs::absolute(base).lexically_normal());
    return inside.empty() || *inside.begin() == ".." ? whole.relative_path() : inside;
}

/// Some disks do not tell letter case apart.
std::string folded(const fs::path& path) {
    std::string text = toText(path);
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

} // namespace

bool namesManyModels(const RenderRequest& request) {
    return request.models.size() > 1 || isFolder(toPath(request.models.front())) || isFolder(toPath(request.output)) ||
           !toPath(request.output).has_filename();
}

std::vector<Job> listJobs(const RenderRequest& request) {
    const fs::path first = toPath(request.models.front()), output = toPath(request.output);
    if (!namesManyModels(request)) return {{first, output}};

    const ResourceManager resources = request.loading.makeResources();
    const fs::path base = request.models.size() == 1 && isFolder(first) ? first : fs::current_path();
    std::vector<Job> jobs;
    std::set<fs::path> listed;
    std::set<std::string> taken;
    for (const std::string& argument : request.models) {
        const fs::path given = toPath(argument);
        for (const fs::path& model : isFolder(given) ? modelsUnder(given, resources) : std::vector{given}) {
            if (!listed.insert(fs::absolute(model).lexically_normal()).second) continue;
            fs::path name = mirroredName(model, base);
            while (!taken.insert(folded(name)).second) name += "_";
            jobs.push_back({model, output / (name += "." + request.format.value_or("png"))});
        }
    }
    if (jobs.empty()) throw Error(ErrorCode::NotFound, toText(first) + ": the folder holds no model");
    return jobs;
}

} // namespace sheaf::cli
