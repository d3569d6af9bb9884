#pragma once

#include "gpu/gl/gl_multi_draw.hpp"

namespace sheaf::gl {

/// A vertex array, and the drawing of ranges from it.
class Geometry : public Object {
public:
    Geometry(Device& device, const Buffers& buffers, GeometryDescription description);

    void draw(const DrawCall& call, MultiDrawer& multiDrawer);

private:
    void checkAndCount(const DrawCall& call) const;
    /// How many whole elements of `layout` the buffer holds.
    [[nodiscard]] std::uint64_t capacity(BufferId buffer, BufferRole role, const VertexLayout& layout) const;
    void point(BufferId buffer, const VertexLayout& layout, std::uint32_t firstElement) const;
    void pointVertices(std::uint32_t baseVertex);
    void pointInstances(BufferId buffer, std::uint32_t firstInstance);
    void drawRange(const DrawCall& call, GLenum mode, const DrawRange& range);

    const Buffers& buffers_;
    GeometryDescription description_;
    GLenum indexType_;
    std::size_t indexBytes_;
    // Where the attributes point now.
    std::optional<std::uint32_t> baseVertex_;
    std::pair<BufferId, std::uint32_t> instances_;
};

} // namespace sheaf::gl
