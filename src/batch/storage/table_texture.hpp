#pragma once

#include <sheaf/gpu/renderer.hpp>

#include <vector>

namespace sheaf {

/// An array of `vec4` that shaders read with `tableEntry` from sheaf/table.glsl. It is a texture because that is the
/// one kind of large array that every tier has.
class TableTexture {
public:
    static constexpr std::size_t width = 1024;

    explicit TableTexture(IRenderer& renderer) : renderer_(renderer) {}

    /// Entries to write, which the table grows to hold. They are valid until the next call.
    std::span<glm::vec4> edit(std::size_t first, std::size_t count);
    [[nodiscard]] std::span<const glm::vec4> entries() const { return entries_; }
    /// Gives memory back if no more than the first `count` entries are in use, and those are few.
    void trim(std::size_t count);
    /// Sends the rows that were edited.
    SampledTexture upload();

private:
    IRenderer& renderer_;
    Owned<TextureId> texture_;
    std::size_t textureRows_ = 0;
    std::vector<glm::vec4> entries_ = std::vector<glm::vec4>(width, glm::vec4(0));
    std::size_t editedFirst_ = SIZE_MAX, editedEnd_ = 0;
};

} // namespace sheaf
