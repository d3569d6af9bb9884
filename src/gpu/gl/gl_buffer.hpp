#pragma once

#include "core/slot_map.hpp"
#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// OpenGL takes an offset into a buffer in the place of a pointer.
[[nodiscard]] inline const void* asPointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);
}

class Buffer : public Object {
public:
    Buffer(Device& device, const BufferDescription& description);
    ~Buffer();

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool serves(BufferRole role) const { return role_ == role || role_ == BufferRole::Any; }
    /// Throws unless a draw may read it in that role now.
    void checkUse(BufferRole role) const;
    /// Of the vertex array that is bound.
    void bindAsIndices() const;

    /// Gives it new memory, whose contents are undefined. Draws that are under way keep the old.
    void replaceStorage(std::size_t size);
    void update(std::size_t offset, std::span<const std::byte> data);
    void resize(std::size_t size);
    std::span<std::byte> map(std::size_t size);
    void unmap();
    /// Notes that the device has been asked to fill it.
    void expectContents();
    [[nodiscard]] bool isReady() const;
    void read(std::span<std::byte> start) const;

private:
    void bindForWriting() const;
    void copyFrom(const Buffer& source, std::size_t size) const;

    BufferUsage usage_;
    BufferRole role_;
    std::size_t size_ = 0;
    /// Nothing has been written from here on.
    std::size_t writtenEnd_ = 0;
    bool mapped_ = false;
    /// What `map` hands out on WebGL.
    std::vector<std::byte> staging_;
    GLsync filled_ = nullptr;
};

using Buffers = SlotMap<BufferId, std::unique_ptr<Buffer>>;

} // namespace sheaf::gl
