#include "commands.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>

namespace sheaf::cli {

std::filesystem::path toPath(const std::string& argument) {
    return std::u8string(argument.begin(), argument.end());
}

ResourceManager ModelSource::makeResources() const {
    ResourceManager resources;
    addBuiltinLoaders(resources);
    for (const std::string& folder : searchPaths) resources.addSearchPath(toPath(folder));
    return resources;
}

} // namespace sheaf::cli
