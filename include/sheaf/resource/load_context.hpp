#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_options.hpp>
#include <sheaf/resource/material_factory.hpp>
#include <sheaf/resource/model.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace sheaf {

/// A file as another file names it.
struct FileReference {
    /// UTF-8, as written: with either slash, in any letter case, absolute or stale.
    std::string name;
    /// The file that holds the reference, as `find` returned it, if that is not the one being loaded: an OBJ's MTL.
    std::filesystem::path from;
    /// Images may also lie in a folder such as `textures`, and may have been converted to another format.
    bool isImage = false;
};

/// An image that a model needs: a file that it names or, if `embedded` is set, bytes that `file.name` only labels.
struct ImageRequest {
    FileReference file;               ///< Where it is, or its name if it is embedded.
    std::optional<FileData> embedded; ///< Its bytes, if they lie inside the model.
};

/// The unit and up axis that a file declares. What it leaves open comes from the `LoadOptions`.
struct Convention {
    std::optional<double> metersPerUnit; ///< None leaves it to `LoadOptions`.
    std::optional<UpAxis> upAxis;        ///< None leaves it to `LoadOptions`.
};

/// A class derived from `IResource`, as a value.
struct ResourceType {
    std::type_index index; ///< What loaders are matched against.
    /// Whether a resource is of this type.
    bool (*includes)(const IResource& resource);

    /// For a type that derives from `IResource`.
    template <class T>
    [[nodiscard]] static ResourceType of() {
        return {typeid(T), [](const IResource& resource) { return dynamic_cast<const T*>(&resource) != nullptr; }};
    }
};

/// A loader's way to everything beyond its own bytes. Valid during one `load` call, and safe from several threads.
class SHEAF_API LoadContext {
public:
    virtual ~LoadContext() = default;

    /// The file being loaded, or the name given to bytes in memory.
    [[nodiscard]] virtual const std::filesystem::path& path() const = 0;
    /// What the caller asked for.
    [[nodiscard]] virtual const LoadOptions& options() const = 0;
    /// Check them before allocating.
    [[nodiscard]] virtual const Limits& limits() const = 0;

    /// Reports something that was worked around; the file's name is added. Throws if the load is strict.
    virtual void warn(std::string_view message) = 0;
    /// Throws `Cancelled` if the caller has given up. Call it now and then in long work.
    virtual void stopIfCancelled() const = 0;

    /// Finds a file within the folders that this load may read. Throws `NotFound` or `AccessDenied`.
    [[nodiscard]] virtual std::filesystem::path find(const FileReference& reference) = 0;
    /// The bytes of the file that `find` finds.
    [[nodiscard]] virtual FileData read(const FileReference& reference) = 0;
    /// The resource registered under that name, or else that of the file that `find` finds, through the cache.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> load(const FileReference& reference) {
        return std::static_pointer_cast<T>(loadResource(ResourceType::of<T>(), reference));
    }
    /// Decodes images in parallel. One that is missing or broken gives a warning and a null entry.
    [[nodiscard]] virtual std::vector<std::shared_ptr<Image>> loadImages(std::span<const ImageRequest> requests) = 0;

    /// Asks the manager's `IMaterialFactory`.
    [[nodiscard]] virtual std::shared_ptr<Material> createMaterial(const MaterialDescription& description) = 0;
    /// The last step of a model loader: brings `data` to metres and Y up, and generates missing normals, and the
    /// missing tangents of parts that have a normal map. `creaseDegrees` is for formats that fix the angle themselves;
    /// with 0, a mesh that needs no tangents keeps its shared vertices and no normals, which is drawn flat.
    /// Meshes are changed in place, except those that came from `load`, which are copied first.
    [[nodiscard]] virtual std::shared_ptr<Model> finishModel(ModelData data, const Convention& declared = {},
                                                             std::optional<float> creaseDegrees = {}) = 0;

private:
    virtual std::shared_ptr<IResource> loadResource(ResourceType type, const FileReference& reference) = 0;
};

} // namespace sheaf
