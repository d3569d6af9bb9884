#include "commands.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>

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
    for (const std::string& folder : searchPaths) resources.addSearchPath(toPath(folder));
    return resources;
}

} // namespace sheaf::cli
