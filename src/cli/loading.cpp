#include "commands.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>
#if SHEAF_WITH_CAD
#include <sheaf/cad/cad_loaders.hpp>
#endif

namespace sheaf::cli {

std::filesystem::path toPath(const std::string& argument) {
    return std::u8string(argument.begin(), argument.end());
}

std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

ResourceManager LoadRequest::makeResources() const {
    ResourceManager resources;
    addBuiltinLoaders(resources);
    setUp(resources);
    return resources;
}

void LoadRequest::setUp(ResourceManager& resources) const {
#if SHEAF_WITH_CAD
    // The reader lies beside the command, wherever that is installed.
    addCadLoaders(resources, {.upAxis = hasUpAxis ? options.upAxis : UpAxis::Z, .reader = {}});
#endif
    for (const std::string& folder : searchPaths) resources.addSearchPath(toPath(folder));
}

} // namespace sheaf::cli
