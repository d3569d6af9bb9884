#pragma once

#include "core/slot_map.hpp"
#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

class Buffer : public Object {
public:
    Buffer(Device& device, const BufferDescription& description);
    ~Buffer();

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Throws unless a draw may read it in that role now.
    void checkUse(BufferRole role) const;

    void update(std::size_t offset, std::span<const std::byte> data);
    void resize(std::size_t size);
    std::span<std::byte> map(std::size_t size);
    void unmap();
    /// Notes that the device has been asked to fill it.
    void expectContents();
    [[nodiscard]] bool isReady() const;
    void read(std::span<std::byte> start) const;

private:
    void allocate(std::size_t size);
    void bindForWriting() const;
    void copyFrom(const Buffer& source, std::size_t size) const;

    BufferUsage usage_;
    BufferRole role_;
    std::size_t size_ = 0;
    /// Nothing has been written from here on.
    std::size_t writtenEnd_ = 0;
    bool mapped_ = false;
    GLsync filled_ = nullptr;
};

using Buffers = SlotMap<BufferId, std::unique_ptr<Buffer>>;

} // namespace sheaf::gl
