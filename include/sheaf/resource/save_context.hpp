#pragma once

#include <sheaf/resource/resource.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sheaf {

/// Choices for one save.
struct SaveOptions {
    /// Whether an existing file may be replaced. Unset, it is replaced unless a model is being saved.
    std::optional<bool> overwrite;
    /// Leaves out what the format cannot hold, with a warning, where that would otherwise be an error.
    bool dropUnsupported = false;
    /// Of JPEG and WebP images, from 1 to 100. At 100, WebP is lossless.
    int quality = 90;
};

/// A loader's way to save more than its own bytes. Valid during one `save` call, on that thread.
class SHEAF_API SaveContext {
public:
    virtual ~SaveContext() = default;

    /// The file being saved.
    [[nodiscard]] virtual const std::filesystem::path& path() const = 0;
    /// What the caller asked for.
    [[nodiscard]] virtual const SaveOptions& options() const = 0;
    /// Whether the file is the one which the caller named, and not one from `saveBeside`.
    [[nodiscard]] virtual bool isMainFile() const = 0;

    /// Names something that the format cannot hold. Throws `Unsupported`, or warns if the caller asked to drop such
    /// things.
    virtual void drop(std::string_view what) = 0;

    /// The name under which `resource` was added to the manager, if it was.
    [[nodiscard]] virtual std::optional<std::string> registeredName(const IResource& resource) const = 0;

    /// Saves `resource` too, once however often it is asked for, and returns the UTF-8 name by which to refer to it.
    /// The manager chooses that name. An image that still equals the file it came from keeps that file's format.
    [[nodiscard]] virtual std::string saveBeside(std::shared_ptr<const IResource> resource,
                                                 std::string_view extension) = 0;
};

} // namespace sheaf
