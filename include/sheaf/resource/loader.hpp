#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/load_context.hpp>
#include <sheaf/resource/resource.hpp>

#include <cstddef>
#include <memory>
#include <string_view>
#include <typeindex>
#include <vector>

namespace sheaf {

class SaveContext;

/// A file format for one resource type. Its methods are called from several threads at once.
class SHEAF_API IResourceLoader {
public:
    virtual ~IResourceLoader() = default;

    /// The type that `load` returns and `save` takes, such as `typeid(Model)`.
    [[nodiscard]] virtual std::type_index resourceType() const = 0;
    /// Whether to try this loader on a file. `extension` is in lower case with its dot, or empty. Files are sometimes
    /// misnamed, so a format with a signature should look at `data` too.
    [[nodiscard]] virtual bool canLoad(std::string_view extension, const FileData& data) const = 0;
    /// Returns null for "not my format after all", which tries the next loader, and throws for "mine, but broken".
    /// The manager puts the file's name in front of the message.
    [[nodiscard]] virtual std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const = 0;

    /// Whether `save` writes files with this extension. By default it writes none.
    [[nodiscard]] virtual bool canSave(std::string_view extension) const;
    /// The bytes of the file; the manager writes them.
    [[nodiscard]] virtual std::vector<std::byte> save(const IResource& resource, SaveContext& context) const;
};

} // namespace sheaf
