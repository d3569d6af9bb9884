#include "gpu/gl/gl_multi_draw.hpp"

namespace sheaf::gl {

void MultiDrawer::draw(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges) {
    if (device_.extensions.multiDrawIndirect)
        drawIndirect(mode, indexType, ranges);
    else
        drawFromLists(mode, indexType, ranges);
    ++device_.statistics.drawCalls;
}

void MultiDrawer::drawIndirect(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges) {
    static_assert(sizeof(DrawRange) == 20, "DrawRange is laid out as OpenGL's DrawElementsIndirectCommand");
    // Enough for several frames of most scenes, and for several draws of any.
    constexpr std::size_t leastBytes = 1 << 16;
    const std::span<const std::byte> bytes = std::as_bytes(ranges);
    if (bytes.size() > commands_.size() - usedBytes_) {
        // First, since the buffer is left empty if the device has no room.
        usedBytes_ = 0;
        commands_.replaceStorage(std::max({leastBytes, commands_.size(), 4 * bytes.size()}));
    }
    commands_.update(usedBytes_, bytes);
    device_.api.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
    device_.extensions.multiDrawIndirect(mode, indexType, asPointer(usedBytes_), static_cast<GLsizei>(ranges.size()),
                                         0);
    usedBytes_ += bytes.size();
}

void MultiDrawer::drawFromLists(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges) {
    const std::size_t indexBytes = indexType == GL_UNSIGNED_SHORT ? 2 : 4;
    counts_.clear();
    offsets_.clear();
    instanceCounts_.clear();
    baseVertices_.clear();
    firstInstances_.clear();
    for (const DrawRange& range : ranges) {
        counts_.push_back(static_cast<GLsizei>(range.count));
        offsets_.push_back(asPointer(range.first * indexBytes));
        instanceCounts_.push_back(static_cast<GLsizei>(range.instanceCount));
        baseVertices_.push_back(static_cast<GLint>(range.baseVertex));
        firstInstances_.push_back(range.firstInstance);
    }
    device_.extensions.multiDrawFromLists(mode, counts_.data(), indexType, offsets_.data(), instanceCounts_.data(),
                                          baseVertices_.data(), firstInstances_.data(),
                                          static_cast<GLsizei>(ranges.size()));
}

} // namespace sheaf::gl
