#pragma once

#include "gpu/gl/contexts/context.hpp"

#include <glad/gl.h>

#include <set>

namespace sheaf::gl {

/// What a context offers beyond what glad loads: features that go by several names, and those of ANGLE and WebGL.
class Extensions {
public:
    Extensions() = default;
    /// With `guaranteedOnly`, it has only what every device of the tier has.
    Extensions(const GladGLContext& api, const Context& context, GlTier tier, bool guaranteedOnly);

    /// By its name with `GL_` in front, on the web too.
    [[nodiscard]] bool has(std::string_view name) const { return names_.contains(name); }

    /// WebGL maps no buffers, and always restarts strips.
    bool isWebGl = false;
    /// Whether vertex shaders can write `gl_ClipDistance`, and the extension that they must then ask for, if any.
    bool hasClipDistances = false;
    std::string_view clipDistanceExtension;

    // Each is null where the device lacks it. Both multi-draws honour a range's first instance.
    PFNGLMULTIDRAWELEMENTSINDIRECTPROC multiDrawIndirect = nullptr;
    void(GLAD_API_PTR* multiDrawFromLists)(GLenum mode, const GLsizei* counts, GLenum type, const void* const* offsets,
                                           const GLsizei* instanceCounts, const GLint* baseVertices,
                                           const GLuint* firstInstances, GLsizei drawCount) = nullptr;
    PFNGLGETBUFFERSUBDATAPROC readWebGlBuffer = nullptr;
    /// Only on ANGLE, where Metal and Direct3D have to rewrite every draw to suit OpenGL's usual choice.
    PFNGLPROVOKINGVERTEXPROC setProvokingVertex = nullptr;

private:
    void setUpWebGl(const Context& context, bool guaranteedOnly);
    void findMultiDraw(const Context& context, std::string_view device);

    std::set<std::string, std::less<>> names_;
};

} // namespace sheaf::gl
