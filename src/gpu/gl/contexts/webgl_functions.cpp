#include "gpu/gl/contexts/context.hpp"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>

// Emscripten's headers for these cannot stand beside glad's.
extern "C" void glGetBufferSubData(unsigned target, std::intptr_t offset, std::intptr_t size, void* data);
extern "C" void glMultiDrawElementsInstancedBaseVertexBaseInstanceWEBGL(unsigned mode, const int* counts, unsigned type,
                                                                        const void* const* offsets,
                                                                        const int* instanceCounts,
                                                                        const int* baseVertices,
                                                                        const unsigned* firstInstances, int drawCount);

// clang-format off
EM_JS_DEPS(sheafWebGlFunctions, "$GL")
EM_JS(void, sheafSetProvokingVertex, (unsigned mode), {
    GLctx.getExtension("WEBGL_provoking_vertex").provokingVertexWEBGL(mode);
})
// clang-format on

namespace sheaf::gl {
namespace {

bool enableExtension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

void setProvokingVertex(unsigned mode) {
    sheafSetProvokingVertex(mode);
}

} // namespace

// Where ANGLE has the same function, it goes by that name.
GetProcAddress::Function findUnlistedFunction(const char* name) {
    using Function = GetProcAddress::Function;
    const std::string_view wanted = name;
    if (wanted == "sheafEnableExtension") return reinterpret_cast<Function>(enableExtension);
    if (wanted == "glGetBufferSubData") return reinterpret_cast<Function>(glGetBufferSubData);
    if (wanted == "glProvokingVertexANGLE") return reinterpret_cast<Function>(setProvokingVertex);
    if (wanted == "glMultiDrawElementsInstancedBaseVertexBaseInstanceANGLE")
        return reinterpret_cast<Function>(glMultiDrawElementsInstancedBaseVertexBaseInstanceWEBGL);
    return nullptr;
}

} // namespace sheaf::gl
