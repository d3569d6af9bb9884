#pragma once

#include <sheaf/resource/resource_manager.hpp>

#include "resource/loads_in_flight.hpp"
#include "resource/resource_cache.hpp"

#include <atomic>

namespace sheaf {

class BackgroundLoad;

/// What a `ResourceManager` shares with its loads and saves.
struct ManagerState {
    /// In the order in which they are tried.
    std::vector<std::shared_ptr<const IResourceLoader>> loaders;
    FileLocations locations;
    std::shared_ptr<const IMaterialFactory> materialFactory = std::make_shared<DefaultMaterialFactory>();
    Limits limits;
    ResourceCache cache;
    LoadsInFlight inFlight;
    /// Differs after anything has been forgotten.
    std::atomic<std::uint64_t> era = 0;

    /// The latest for each path as it was asked for.
    std::map<std::filesystem::path, std::weak_ptr<BackgroundLoad>> backgroundLoads;
    std::mutex backgroundMutex;

    WarningHandler warningHandler = printWarning;
    ReadHandler readHandler;
    std::recursive_mutex handlerMutex;

    void warn(std::string_view message);
    void noteRead(const std::filesystem::path& file);
    /// Makes the next load of that file, or of any file, read it again.
    void forget(const std::filesystem::path& file);
    void forgetAll();
    /// Whether a loader takes files as that type for their extension alone.
    [[nodiscard]] bool hasLoader(std::type_index type, std::string_view extension) const;
    /// Null if there is none.
    [[nodiscard]] const IResourceLoader* saverFor(std::type_index type, std::string_view extension) const;
};

/// Throws the exception that is being handled, whatever its type, as an `Error` that starts with the file's name.
[[noreturn]] void rethrowNaming(const std::filesystem::path& file);

/// "a model", "an image" and so on, for messages.
[[nodiscard]] std::string_view describeType(std::type_index type);

/// The type under which loaders know `resource`: the built-in class that it is or derives from, or else its own.
[[nodiscard]] std::type_index builtinTypeOf(const IResource& resource);

} // namespace sheaf
