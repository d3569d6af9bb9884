#include "gpu/gl/gl_extensions.hpp"

namespace sheaf::gl {
namespace {

template <class Function>
void loadFunction(Function& function, const Context& context, const char* name) {
    function = reinterpret_cast<Function>(context.findFunction(name));
}

} // namespace

Extensions::Extensions(const GladGLContext& api, const Context& context, GlTier tier, bool guaranteedOnly) {
    const std::string_view version = reinterpret_cast<const char*>(api.GetString(GL_VERSION));
    isWebGl = version.find("WebGL") != std::string_view::npos;
    GLint count = 0;
    if (!guaranteedOnly) api.GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; ++i) names_.emplace(reinterpret_cast<const char*>(api.GetStringi(GL_EXTENSIONS, i)));
    if (isWebGl) setUpWebGl(context, guaranteedOnly);

    if (has("GL_ANGLE_clip_cull_distance") || has("GL_WEBGL_clip_cull_distance"))
        clipDistanceExtension = "GL_ANGLE_clip_cull_distance";
    if (has("GL_EXT_clip_cull_distance")) clipDistanceExtension = "GL_EXT_clip_cull_distance";
    hasClipDistances = tier != GlTier::Es30 || !clipDistanceExtension.empty();

    if (has("GL_ANGLE_provoking_vertex") || has("GL_WEBGL_provoking_vertex"))
        loadFunction(setProvokingVertex, context, "glProvokingVertexANGLE");
    if (tier == GlTier::Gl45)
        multiDrawIndirect = api.MultiDrawElementsIndirect;
    else
        findMultiDraw(context, reinterpret_cast<const char*>(api.GetString(GL_RENDERER)));
}

void Extensions::setUpWebGl(const Context& context, bool guaranteedOnly) {
    loadFunction(readWebGlBuffer, context, "glGetBufferSubData");
    bool (*enable)(const char* name) = nullptr;
    loadFunction(enable, context, "sheafEnableExtension");
    if (!enable || guaranteedOnly) return;

    // A browser's extensions do nothing until they are asked for. Emscripten lists only those that it knows.
    for (const std::string& name : names_) enable(name.c_str());
    for (const char* name : {"GL_OES_sample_variables", "GL_WEBGL_provoking_vertex",
                             "GL_WEBGL_multi_draw_instanced_base_vertex_base_instance"})
        if (enable(name)) names_.emplace(name);
}

void Extensions::findMultiDraw(const Context& context, std::string_view device) {
    // Under ANGLE, the lavapipe of Mesa 22, which calls itself this, draws nothing for an indirect command.
    const bool losesIndirectDraws = device.starts_with("ANGLE") && device.ends_with("llvmpipe-0.0.1)");
    // ANGLE has the indirect kind too, but only imitates it on most back ends.
    if (has("GL_ANGLE_base_vertex_base_instance") || has("GL_WEBGL_multi_draw_instanced_base_vertex_base_instance"))
        loadFunction(multiDrawFromLists, context, "glMultiDrawElementsInstancedBaseVertexBaseInstanceANGLE");
    else if (has("GL_ARB_multi_draw_indirect") && has("GL_ARB_base_instance"))
        loadFunction(multiDrawIndirect, context, "glMultiDrawElementsIndirect");
    else if (has("GL_EXT_multi_draw_indirect") && has("GL_EXT_base_instance") && !losesIndirectDraws)
        loadFunction(multiDrawIndirect, context, "glMultiDrawElementsIndirectEXT");
}

} // namespace sheaf::gl
