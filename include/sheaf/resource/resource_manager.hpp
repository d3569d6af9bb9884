#pragma once

#include <sheaf/core/error.hpp>
#include <sheaf/core/log.hpp>
#include <sheaf/resource/archive.hpp>
#include <sheaf/resource/loader.hpp>
#include <sheaf/resource/loading.hpp>
#include <sheaf/resource/save_context.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <typeindex>

namespace sheaf {

/// A resource whose files have been written since it was loaded.
struct FileChange {
    std::filesystem::path path;     ///< Of the file that was loaded.
    std::shared_ptr<IResource> old; ///< What it gave before.
    /// What the files hold now. Null if they do not load, and then `error` says why.
    std::shared_ptr<IResource> fresh;
    std::optional<Error> error; ///< Why it did not load now.
};

/// Hears of a file that a load is about to read, by its canonical path.
using ReadHandler = std::function<void(const std::filesystem::path& file)>;

/// Loads, caches and saves resources. It starts with no loaders: see `addBuiltinLoaders`. It needs no GPU.
/// Loading and saving are safe from several threads at once; set the manager up before that.
class SHEAF_API ResourceManager {
public:
    ResourceManager();
    /// Moves; the source may then only be destroyed or assigned to.
    ResourceManager(ResourceManager&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    ResourceManager& operator=(ResourceManager&&) noexcept;
    ~ResourceManager();

    /// Loaders added later are tried first, so this also replaces a built-in one.
    void addLoader(std::shared_ptr<const IResourceLoader> loader);
    /// Sources added later are tried first, and the disk last.
    void addFileSource(std::shared_ptr<const IFileSource> source);
    /// A folder in which to look for relative paths, and that models may read from.
    void addSearchPath(const std::filesystem::path& folder);
    /// Makes the materials of imported models from now on.
    void setMaterialFactory(std::shared_ptr<const IMaterialFactory> factory);
    /// For later loads.
    void setLimits(const Limits& limits);
    /// Calls never overlap, but may come from any thread.
    void setWarningHandler(WarningHandler handler);
    /// It tells what a model depends on, and so what your program must not write over. It is called as the warning
    /// handler is.
    void setReadHandler(ReadHandler handler);

    /// Registers a resource, so that loading `name` gives it, also where a file refers to that name.
    template <class T>
    void add(const std::string& name, std::shared_ptr<T> resource) {
        addResource(typeid(T), name, std::const_pointer_cast<std::remove_const_t<T>>(std::move(resource)));
    }

    /// Loads a file, or shares the resource if it is still in use from an earlier load. Never null.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> load(const std::filesystem::path& path, const LoadOptions& options = {}) {
        return std::static_pointer_cast<T>(loadFile(ResourceType::of<T>(), path, options));
    }

    /// Starts `load` on the thread pool. It may outlive the manager.
    template <class T>
    [[nodiscard]] Loading<T> loadInBackground(const std::filesystem::path& path, const LoadOptions& options = {}) {
        return Loading<T>(startLoad(ResourceType::of<T>(), path, options));
    }

    /// Reads again each resource in use whose files have changed, once for each change. Later loads get the fresh
    /// model, effect or shader; for an image, mesh or material they get the old object, for you to update.
    /// `Engine::reloadChanged` does that.
    [[nodiscard]] std::vector<FileChange> loadChanged();

    /// Loads bytes, without caching. `name` gives the extension and appears in errors. Files that the bytes refer to
    /// are looked for in the search paths alone.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> loadFromMemory(std::span<const std::byte> bytes, const std::filesystem::path& name,
                                                    const LoadOptions& options = {}) {
        return std::static_pointer_cast<T>(loadBytes(ResourceType::of<T>(), bytes, name, options));
    }

    /// The same for bytes in a string, such as the body of a request.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> loadFromMemory(std::string_view bytes, const std::filesystem::path& name,
                                                    const LoadOptions& options = {}) {
        return loadFromMemory<T>(std::as_bytes(std::span(bytes)), name, options);
    }

    /// Whether a loader takes files with this one's extension as a `T`. An archive counts as a model. It reads
    /// nothing.
    template <class T>
    [[nodiscard]] bool canLoad(const std::filesystem::path& path) const {
        return hasLoader(typeid(T), path);
    }

    /// The models in an archive, going by their names: the choices for `LoadOptions::entry`. If there are none, the
    /// archives in it.
    [[nodiscard]] std::vector<std::string> listModels(const Archive& archive) const;

    /// Whether a loader saves a `T` under this file's extension.
    template <class T>
    [[nodiscard]] bool canSave(const std::filesystem::path& path) const {
        return hasSaver(typeid(T), path);
    }

    /// Saves to disk in the format that the extension names. If it fails, or the process is killed, what is there is
    /// wholly old or wholly new.
    void save(const IResource& resource, const std::filesystem::path& path, const SaveOptions& options = {});
    /// The bytes that `save` would write to `name`, such as "picture.png". What needs several files is an error.
    [[nodiscard]] std::vector<std::byte> saveToMemory(const IResource& resource, const std::filesystem::path& name,
                                                      const SaveOptions& options = {});

private:
    [[nodiscard]] bool hasLoader(std::type_index type, const std::filesystem::path& path) const;
    [[nodiscard]] bool hasSaver(std::type_index type, const std::filesystem::path& path) const;
    void addResource(std::type_index type, const std::string& name, std::shared_ptr<IResource> resource);
    std::shared_ptr<IResource> loadFile(ResourceType type, const std::filesystem::path& path,
                                        const LoadOptions& options);
    PendingLoad startLoad(ResourceType type, const std::filesystem::path& path, const LoadOptions& options);
    std::shared_ptr<IResource> loadBytes(ResourceType type, std::span<const std::byte> bytes,
                                         const std::filesystem::path& name, const LoadOptions& options);

    struct State;
    std::shared_ptr<State> state_;
};

} // namespace sheaf
