#include "gpu/gl/gl_target.hpp"

namespace sheaf::gl {
namespace {

using Content = FormatTraits::Content;

} // namespace

Target::Target(Device& device, const Textures& textures, TargetDescription description)
    : Object(device, device.api.GenFramebuffers, device.api.DeleteFramebuffers), textures_(textures),
      description_(std::move(description)) {
    if (description_.colors.size() > TargetDescription::mostColors)
        fail(ErrorCode::LimitExceeded, "a target has at most ", TargetDescription::mostColors, " colour surfaces");
    device_.bindFramebuffer(name());
    const auto attach = [&](const TextureSurface& surface, GLenum attachment) {
        const Texture& texture = *textures_[surface.texture];
        if (extent_.width != 0 && texture.extent(surface) != extent_)
            fail(ErrorCode::InvalidArgument, "the surfaces of a target must have one size");
        extent_ = texture.extent(surface);
        texture.attach(surface, attachment);
    };
    std::vector<GLenum> colors;
    for (const TextureSurface& color : description_.colors)
        attach(color, colors.emplace_back(GL_COLOR_ATTACHMENT0 + colors.size()));
    if (description_.depth.texture) attach(description_.depth, depthAttachment());
    if (colors.empty()) colors.push_back(GL_NONE);
    gl_.DrawBuffers(static_cast<GLsizei>(colors.size()), colors.data());
    gl_.ReadBuffer(colors.front());

    if (const GLenum status = gl_.CheckFramebufferStatus(GL_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE)
        fail(ErrorCode::Unsupported, device_.capabilities.api, " cannot draw into these formats together (status 0x",
             std::hex, status, ')');
}

Content Target::contentOf(Aspect aspect, int colorIndex) const {
    return traitsOf(surface(aspect, colorIndex).format).content;
}

GLenum Target::depthAttachment() const {
    return contentOf(Aspect::Depth) == Content::DepthAndStencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

Rectangle Target::viewportOf(const PassDescription& pass) const {
    return pass.viewport.width == 0 ? extent_ : pass.viewport;
}

void Target::bind() const {
    for (const TextureSurface& color : description_.colors) static_cast<void>(textures_[color.texture]);
    if (description_.depth.texture) static_cast<void>(textures_[description_.depth.texture]);
    device_.bindFramebuffer(name());
}

const TextureDescription& Target::surface(Aspect aspect, int colorIndex) const {
    const bool isColor = aspect == Aspect::Color;
    if (isColor ? colorIndex < 0 || colorIndex >= std::ssize(description_.colors) : !description_.depth.texture)
        fail(ErrorCode::InvalidArgument, "the target has no such ", isColor ? "colour" : "depth", " surface");
    return textures_[(isColor ? description_.colors[colorIndex] : description_.depth).texture]->description();
}

void Target::begin(const PassDescription& pass) const {
    if (pass.viewport.width < 0 || pass.viewport.height < 0)
        fail(ErrorCode::InvalidArgument, "a viewport cannot have a negative size");
    if (pass.zeroToOneDepth && !device_.capabilities.zeroToOneDepth)
        fail(ErrorCode::Unsupported, device_.capabilities.api, " has no zero-to-one depth range");
    bind();
    const Rectangle viewport = viewportOf(pass);
    device_.setViewport(viewport);
    device_.setScissor(viewport == extent_ ? std::nullopt : std::optional(viewport));
    device_.setZeroToOneDepth(pass.zeroToOneDepth);

    discard(viewport, pass.loadColor == Contents::Discard && !pass.clearColor,
            pass.loadDepth == Contents::Discard && !pass.clearDepth && !pass.clearStencil);
    if (pass.clearColor || pass.clearDepth || pass.clearStencil) clear(pass);
}

void Target::clear(const PassDescription& pass) const {
    device_.allowAllWrites();
    for (int i = 0; pass.clearColor && i < std::ssize(description_.colors); ++i) {
        const glm::uvec4 whole = glm::max(*pass.clearColor, 0.f);
        if (contentOf(Aspect::Color, i) == Content::Integers)
            gl_.ClearBufferuiv(GL_COLOR, i, &whole.x);
        else
            gl_.ClearBufferfv(GL_COLOR, i, &pass.clearColor->x);
    }
    if (pass.clearDepth) gl_.ClearBufferfv(GL_DEPTH, 0, &*pass.clearDepth);
    if (pass.clearStencil) {
        const GLint value = *pass.clearStencil;
        device_.setStencilRules({});
        gl_.ClearBufferiv(GL_STENCIL, 0, &value);
    }
}

void Target::end(const PassDescription& pass) const {
    discard(viewportOf(pass), pass.storeColor == Contents::Discard, pass.storeDepth == Contents::Discard);
}

void Target::discard(const Rectangle& area, bool colors, bool depth) const {
    // It is only a hint, which OpenGL 3.3 may lack.
    if (!gl_.InvalidateFramebuffer || (!colors && !depth)) return;
    std::array<GLenum, TargetDescription::mostColors + 1> attachments{};
    GLsizei count = 0;
    for (GLenum i = 0; colors && i < description_.colors.size(); ++i) attachments[count++] = GL_COLOR_ATTACHMENT0 + i;
    if (depth && description_.depth.texture) attachments[count++] = depthAttachment();
    bind();
    if (area == extent_)
        gl_.InvalidateFramebuffer(GL_FRAMEBUFFER, count, attachments.data());
    else
        gl_.InvalidateSubFramebuffer(GL_FRAMEBUFFER, count, attachments.data(), area.x, area.y, area.width,
                                     area.height);
}

void Target::copyTo(const Target& destination, Aspect aspect) const {
    if (extent_ != destination.extent_ || surface(aspect).format != destination.surface(aspect).format ||
        destination.surface(aspect).samples > 1 || &destination == this)
        fail(ErrorCode::InvalidArgument, "a copy needs another target of the same size and format, not multisampled");
    destination.copyFrom(name(), extent_, aspect);
}

void Target::copyFrom(GLuint framebuffer, const Rectangle& area, Aspect aspect) const {
    bind();
    device_.setScissor(std::nullopt);
    device_.allowAllWrites();
    const int right = area.x + area.width, top = area.y + area.height;
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl_.BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top,
                        aspect == Aspect::Color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, name());
}

ImageFormat Target::readFormat(int colorIndex) const {
    const TextureDescription& texture = surface(Aspect::Color, colorIndex);
    if (texture.samples > 1) fail(ErrorCode::Unsupported, "a multisampled surface cannot be read; copy it first");
    const bool isBytes = contentOf(Aspect::Color, colorIndex) == Content::Bytes;
    return {extent_.width, extent_.height, 4, isBytes ? ChannelType::UInt8 : ChannelType::Float32};
}

void Target::readInto(int colorIndex, void* destination) const {
    const bool isInteger = contentOf(Aspect::Color, colorIndex) == Content::Integers;
    const GLenum type = readFormat(colorIndex).type == ChannelType::UInt8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
    bind();
    device_.setSrgbEncoding(true);
    gl_.ReadBuffer(GL_COLOR_ATTACHMENT0 + colorIndex);
    gl_.ReadPixels(0, 0, extent_.width, extent_.height, isInteger ? GL_RGBA_INTEGER : GL_RGBA,
                   isInteger ? GL_UNSIGNED_INT : type, destination);
    gl_.ReadBuffer(GL_COLOR_ATTACHMENT0);
}

std::unique_ptr<Buffer> Target::startRead(int colorIndex) const {
    auto buffer = std::make_unique<Buffer>(
        device_, BufferDescription{.size = readFormat(colorIndex).totalBytes(), .usage = BufferUsage::Readback});
    bind();
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer->name());
    readInto(colorIndex, nullptr);
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    buffer->expectContents();
    return buffer;
}

Image Target::read(int colorIndex) const {
    if (contentOf(Aspect::Color, colorIndex) == Content::Integers)
        fail(ErrorCode::Unsupported, "an integer surface cannot be read as an image; use startRead");
    const ImageFormat format = readFormat(colorIndex);
    std::vector<std::byte> pixels(format.totalBytes());
    readInto(colorIndex, pixels.data());

    const auto row = [&](int y) { return pixels.data() + y * format.rowBytes(); };
    for (int y = 0; y < format.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(format.height - 1 - y));
    return {format, std::move(pixels)};
}

} // namespace sheaf::gl
