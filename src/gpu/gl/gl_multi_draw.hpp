#pragma once

#include "gpu/gl/gl_buffer.hpp"

namespace sheaf::gl {

/// Sends many ranges of indices in one call, in whichever way the device has.
class MultiDrawer {
public:
    explicit MultiDrawer(Device& device) : device_(device), commands_(device, {.usage = BufferUsage::Dynamic}) {}

    /// From the vertex array that is bound. It needs the `multiDraw` capability.
    void draw(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges);

private:
    void drawIndirect(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges);
    void drawFromLists(GLenum mode, GLenum indexType, std::span<const DrawRange> ranges);

    Device& device_;
    /// Each draw's commands go after the last one's, so that no write waits for the device.
    Buffer commands_;
    std::size_t usedBytes_ = 0;
    // The ranges, a field at a time.
    std::vector<GLsizei> counts_, instanceCounts_;
    std::vector<const void*> offsets_;
    std::vector<GLint> baseVertices_;
    std::vector<GLuint> firstInstances_;
};

} // namespace sheaf::gl
