#pragma once

#include <sheaf/resource/resource_manager.hpp>

#include "resource/resource_cache.hpp"

namespace sheaf {

/// What a `ResourceManager` shares with its loads and saves.
struct ManagerState {
    /// In the order in which they are tried.
    std::vector<std::shared_ptr<const IResourceLoader>> loaders;
    FileLocations locations;
    std::shared_ptr<const IMaterialFactory> materialFactory = std::make_shared<DefaultMaterialFactory>();
    Limits limits;
    ResourceCache cache;
    WarningHandler warningHandler = printWarning;
    std::recursive_mutex warningMutex;

    void warn(std::string_view message) {
        const std::scoped_lock lock(warningMutex);
        if (warningHandler) warningHandler(message);
    }
};

/// Throws the exception that is being handled, whatever its type, as an `Error` that starts with the file's name.
[[noreturn]] void rethrowNaming(const std::filesystem::path& file);

/// "a model", "an image" and so on, for messages.
[[nodiscard]] std::string_view describeType(std::type_index type);

/// The type under which loaders know `resource`: the built-in class that it is or derives from, or else its own.
[[nodiscard]] std::type_index builtinTypeOf(const IResource& resource);

} // namespace sheaf
