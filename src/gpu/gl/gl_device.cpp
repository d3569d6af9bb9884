#include "gpu/gl/gl_device.hpp"

#include "core/text.hpp"
#include "gpu/gl/gl_capabilities.hpp"

namespace sheaf::gl {

Device::Device(std::unique_ptr<Context> context, GlTier deviceTier, const GlOptions& options)
    : tier(deviceTier), context_(std::move(context)), onDriverError_(options.onDriverError) {
    context_->makeCurrent();
    const auto load = tier == GlTier::Es30 ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr;
    const auto find = [](void* owner, const char* name) { return static_cast<Context*>(owner)->findFunction(name); };
    if (load(&api, find, context_.get()) == 0) fail(ErrorCode::Device, "cannot load the OpenGL functions");
    extensions = Extensions(api, *context_, tier, options.guaranteedLimitsOnly);
    capabilities = readCapabilities(*this, options.guaranteedLimitsOnly);
    units_.resize(number(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS));
    if (onDriverError_) startReportingErrors();
    if (!context_->isShared()) setFixedState(true);
}

Device::~Device() {
    if (onDriverError_ && tryToMakeCurrent()) stopReportingErrors();
}

void Device::enter() {
    if (forks_ != forkCount()) claimDriver();
    if (isAbandoned_) fail(ErrorCode::Device, "this renderer's context has been abandoned");
    context_->makeCurrent();
    isIdle_ = false;
    if (depth_++ == 0 && context_->isShared()) takeOver();
}

void Device::leave() noexcept {
    if (--depth_ > 0 || isAbandoned()) return;
    if (context_->isShared()) handBack();
    if (pollsForErrors()) takeErrors(true);
    giveContextBack();
}

void Device::giveContextBack() noexcept {
    if (depth_ == 0 && !isAbandoned()) context_->giveBack(isIdle_);
}

bool Device::tryToMakeCurrent() noexcept try {
    if (!isAbandoned()) context_->makeCurrent();
    return !isAbandoned();
} catch (const Error&) {
    return false;
}

GLint Device::number(GLenum name) const {
    GLint value = 0;
    api.GetIntegerv(name, &value);
    return value;
}

void Device::useProgram(GLuint program) {
    if (changes(known_.program, program)) api.UseProgram(program);
}

void Device::bindVertexArray(GLuint vertexArray) {
    if (changes(known_.vertexArray, vertexArray)) api.BindVertexArray(vertexArray);
}

void Device::bindFramebuffer(GLuint framebuffer) {
    if (changes(known_.framebuffer, framebuffer)) api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void Device::selectUnit(GLuint unit) {
    if (changes(known_.activeUnit, unit)) api.ActiveTexture(GL_TEXTURE0 + unit);
}

void Device::bindTexture(GLuint unit, GLenum target, GLuint texture, GLuint sampler) {
    // Zero unbinds one target of the unit only, so it is never remembered.
    if (texture == 0) units_[unit].texture.reset();
    units_[unit].isUsed = true;
    if (changes(units_[unit].texture, texture)) {
        selectUnit(unit);
        api.BindTexture(target, texture);
    }
    if (changes(units_[unit].sampler, sampler)) api.BindSampler(unit, sampler);
}

void Device::bindUniformBlock(GLuint binding, const BlockBinding& block) {
    if (binding >= blocks_.size()) blocks_.resize(binding + 1);
    if (context_->isShared() && !blocks_[binding].ofHost) blocks_[binding].ofHost = readBlockBinding(binding);
    if (changes(blocks_[binding].known, block))
        api.BindBufferRange(GL_UNIFORM_BUFFER, binding, block.buffer, block.offset, block.size);
}

void Device::editTexture(GLenum target, GLuint texture) {
    selectUnit(0);
    units_[0].isUsed = true;
    if (changes(units_[0].texture, texture)) api.BindTexture(target, texture);
}

void Device::forgetBindings() {
    known_.program = known_.vertexArray = known_.framebuffer = std::nullopt;
    for (Unit& unit : units_) unit.texture.reset();
    for (BlockSlot& slot : blocks_) slot.known.reset();
}

void Device::setViewport(const Rectangle& viewport) {
    if (changes(known_.viewport, viewport)) api.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

void Device::setScissor(const std::optional<Rectangle>& scissor) {
    if (!changes(known_.scissor, scissor.value_or(Rectangle{}))) return;
    enable(GL_SCISSOR_TEST, scissor.has_value());
    if (scissor) api.Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
}

void Device::setZeroToOneDepth(bool enabled) {
    if (capabilities.zeroToOneDepth && changes(known_.zeroToOneDepth, enabled))
        api.ClipControl(GL_LOWER_LEFT, enabled ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

void Device::setRestartIndex(std::optional<GLuint> index) {
    if (extensions.isWebGl || !changes(known_.restartIndex, index.value_or(0))) return;
    enable(tier == GlTier::Es30 ? GL_PRIMITIVE_RESTART_FIXED_INDEX : GL_PRIMITIVE_RESTART, index.has_value());
    if (index && tier != GlTier::Es30) api.PrimitiveRestartIndex(*index);
}

Object::Object(Device& device, Generator generate, Deleter deleter)
    : device_(device), gl_(device.api), deleter_(deleter) {
    generate(1, &name_);
    ++device_.statistics.liveObjects;
}

Object::~Object() {
    if (!device_.isAbandoned()) deleter_(1, &name_);
    device_.forgetBindings();
    setMemoryUse(0);
    --device_.statistics.liveObjects;
}

void Object::setMemoryUse(std::size_t bytes) {
    device_.statistics.liveBytes += std::uint64_t{bytes} - bytes_;
    bytes_ = bytes;
}

} // namespace sheaf::gl
