#include "core/text.hpp"
#include "gpu/gl/gl_device.hpp"

// The part of Device that hears what the driver complains of.
namespace sheaf::gl {
namespace {

void GLAD_API_PTR reportMisuse(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                               const GLchar* message, const void* handler) {
    const bool isMisuse = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    // Compile errors are thrown, with their file and line.
    if (isMisuse && source != GL_DEBUG_SOURCE_SHADER_COMPILER) (*static_cast<const WarningHandler*>(handler))(message);
}

} // namespace

void Device::startReportingErrors() {
    if (api.KHR_debug == 0) return;
    api.Enable(GL_DEBUG_OUTPUT);
    api.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    (tier == GlTier::Es30 ? api.DebugMessageCallbackKHR : api.DebugMessageCallback)(reportMisuse, &onDriverError_);
}

void Device::stopReportingErrors() const {
    if (api.KHR_debug == 0) return;
    (tier == GlTier::Es30 ? api.DebugMessageCallbackKHR : api.DebugMessageCallback)(nullptr, nullptr);
}

bool Device::takeErrors(bool areOurs) const {
    bool ranOutOfMemory = false;
    // A lost context may report an error for ever.
    for (int i = 0; i < 16; ++i) {
        const GLenum error = api.GetError();
        if (error == GL_NO_ERROR) break;
        ranOutOfMemory = ranOutOfMemory || error == GL_OUT_OF_MEMORY;
        if (areOurs && pollsForErrors()) onDriverError_(concat("OpenGL error 0x", std::hex, error));
    }
    return ranOutOfMemory;
}

void Device::checkEarlierWork() const {
    if (takeErrors(true))
        fail(ErrorCode::Device, "the device ran out of memory in earlier work, which may be incomplete");
}

void Device::checkAllocation(const char* what, std::size_t bytes) const {
    const GLenum error = api.GetError();
    if (error == GL_OUT_OF_MEMORY)
        fail(ErrorCode::Device, "the device has no room for a ", what, " of ", bytes, " bytes");
    if (error != GL_NO_ERROR)
        fail(ErrorCode::Device, "cannot make a ", what, " of ", bytes, " bytes (OpenGL error 0x", std::hex, error, ')');
}

} // namespace sheaf::gl
