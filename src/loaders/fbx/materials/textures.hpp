#pragma once

#include "loaders/common/source_material.hpp"
#include "loaders/fbx/document/document.hpp"

namespace sheaf::fbx {

/// A texture that leads to an image.
struct FileTexture {
    SourceMap map;
    /// By name, since each mesh orders its sets in its own way.
    std::string_view uvSet;
};

/// Finds the image behind each texture, inside the file or beside it.
class Textures {
public:
    explicit Textures(const Document& document);

    /// Null if `texture` has no image, as a procedural one has none.
    [[nodiscard]] const FileTexture* find(const Object& texture) { return find(texture, 0); }

private:
    const FileTexture* find(const Object& texture, int depth);
    [[nodiscard]] std::optional<ImageRequest> locateImage(const Object& texture);
    [[nodiscard]] FileData contentOf(const Object& video);

    const Document& document_;
    /// Only one of the videos that name a file embeds it.
    std::map<std::string, const Object*> embedding_;
    std::map<const Object*, FileData> decoded_;
    std::map<const Object*, FileTexture> own_;
    std::map<const Object*, const FileTexture*> found_;
};

} // namespace sheaf::fbx
