#include "gpu/gl/gl_buffer.hpp"

#include "core/text.hpp"

namespace sheaf::gl {
namespace {

// Nothing draws from this binding, so using it disturbs no vertex array.
constexpr GLenum writeTarget = GL_COPY_WRITE_BUFFER;

} // namespace

Buffer::Buffer(Device& device, const BufferDescription& description)
    : Object(device, device.api.GenBuffers, device.api.DeleteBuffers), usage_(description.usage),
      role_(description.role) {
    // WebGL takes a buffer's kind from its first binding. That of indices is part of whichever vertex array is bound.
    if (role_ == BufferRole::Indices) {
        device_.bindVertexArray(0);
        gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name());
        gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    }
    replaceStorage(std::max(description.size, description.data.size()));
    update(0, description.data);
}

Buffer::~Buffer() {
    if (filled_ && !device_.isAbandoned()) gl_.DeleteSync(filled_);
}

void Buffer::checkUse(BufferRole role) const {
    constexpr std::array contents{"anything", "vertices", "indices", "uniforms"};
    if (!serves(role))
        fail(ErrorCode::InvalidArgument, "a buffer that was made for ", contents[static_cast<int>(role_)],
             " cannot hold ", contents[static_cast<int>(role)]);
    if (mapped_) fail(ErrorCode::InvalidArgument, "cannot draw from a mapped buffer");
}

void Buffer::bindAsIndices() const {
    if (device_.extensions.isWebGl && role_ == BufferRole::Any)
        fail(ErrorCode::Unsupported, "WebGL takes indices only from a buffer that was made with BufferRole::Indices");
    if (serves(BufferRole::Indices)) gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, name());
}

void Buffer::bindForWriting() const {
    if (mapped_) fail(ErrorCode::InvalidArgument, "the buffer is mapped; unmap it first");
    gl_.BindBuffer(writeTarget, name());
}

void Buffer::replaceStorage(std::size_t size) {
    bindForWriting();
    size_ = 0;
    setMemoryUse(0);
    constexpr std::array<GLenum, 3> hints{GL_STATIC_DRAW, GL_STREAM_DRAW, GL_STREAM_READ};
    device_.allocate("buffer", size, [&] {
        gl_.BufferData(writeTarget, static_cast<GLsizeiptr>(size), nullptr, hints[static_cast<int>(usage_)]);
    });
    size_ = size;
    setMemoryUse(size);
}

void Buffer::update(std::size_t offset, std::span<const std::byte> data) {
    if (offset > size_ || data.size() > size_ - offset)
        fail(ErrorCode::InvalidArgument, "cannot write ", data.size(), " bytes at ", offset, " in a buffer of ", size_);
    if (data.empty()) return;
    bindForWriting();
    gl_.BufferSubData(writeTarget, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(data.size()), data.data());
    writtenEnd_ = std::max(writtenEnd_, offset + data.size());
    device_.statistics.uploadedBytes += data.size();
}

void Buffer::copyFrom(const Buffer& source, std::size_t size) const {
    if (size == 0) return;
    source.bindForWriting();
    gl_.BindBuffer(GL_COPY_READ_BUFFER, source.name());
    bindForWriting();
    gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, writeTarget, 0, 0, static_cast<GLsizeiptr>(size));
}

// The buffer keeps its name, so that vertex arrays still find it.
void Buffer::resize(std::size_t size) {
    const std::size_t oldSize = size_, kept = std::min(size, writtenEnd_);
    const Buffer backup(device_, {.size = kept, .role = role_});
    backup.copyFrom(*this, kept);
    try {
        replaceStorage(size);
    } catch (const Error&) {
        replaceStorage(oldSize);
        copyFrom(backup, kept);
        throw;
    }
    copyFrom(backup, kept);
    writtenEnd_ = kept;
}

std::span<std::byte> Buffer::map(std::size_t size) {
    if (size == 0) return {};
    if (size > size_) replaceStorage(size + size / 2);
    bindForWriting();
    if (device_.extensions.isWebGl) staging_.resize(size);
    void* memory = device_.extensions.isWebGl ? staging_.data()
                                              : gl_.MapBufferRange(writeTarget, 0, static_cast<GLsizeiptr>(size),
                                                                   GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!memory) fail(ErrorCode::Device, "cannot map a buffer of ", size, " bytes (OpenGL error ", gl_.GetError(), ')');
    mapped_ = true;
    writtenEnd_ = size;
    device_.statistics.uploadedBytes += size;
    return {static_cast<std::byte*>(memory), size};
}

void Buffer::unmap() {
    if (!std::exchange(mapped_, false)) return;
    bindForWriting();
    if (device_.extensions.isWebGl)
        gl_.BufferSubData(writeTarget, 0, std::ssize(staging_), staging_.data());
    else
        gl_.UnmapBuffer(writeTarget);
}

void Buffer::expectContents() {
    writtenEnd_ = size_;
    filled_ = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl_.Flush();
}

bool Buffer::isReady() const {
    GLint status = GL_SIGNALED;
    if (filled_) gl_.GetSynciv(filled_, GL_SYNC_STATUS, 1, nullptr, &status);
    return status == GL_SIGNALED;
}

void Buffer::read(std::span<std::byte> start) const {
    if (start.size() > size_) fail(ErrorCode::InvalidArgument, "cannot read ", start.size(), " bytes of ", size_);
    if (start.empty()) return;
    bindForWriting();
    if (const auto read = device_.extensions.readWebGlBuffer)
        return read(writeTarget, 0, std::ssize(start), start.data());
    const void* memory = gl_.MapBufferRange(writeTarget, 0, static_cast<GLsizeiptr>(start.size()), GL_MAP_READ_BIT);
    if (!memory) fail(ErrorCode::Device, "cannot read a buffer (OpenGL error ", gl_.GetError(), ')');
    std::copy_n(static_cast<const std::byte*>(memory), start.size(), start.begin());
    gl_.UnmapBuffer(writeTarget);
}

} // namespace sheaf::gl
