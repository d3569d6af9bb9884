#include "gpu/gl/gl_screen_filler.hpp"

namespace sheaf::gl {

ScreenFiller::ScreenFiller(Device& device, UniformSources& sources, MultiDrawer& multiDrawer)
    : device_(device), sources_(sources), multiDrawer_(multiDrawer), triangle_(device, sources.buffers, {}) {}

void ScreenFiller::fill(std::string_view file, std::span<const Uniform> uniforms, const RenderState& state,
                        const Rectangle& viewport) {
    auto program = programs_.find(file);
    if (program == programs_.end()) {
        const Shader vertex = Shader::builtin("sheaf/screen/screen.vert"), fragment = Shader::builtin(file);
        program =
            programs_.try_emplace(std::string(file), device_, ProgramDescription{&vertex, &fragment}, sources_).first;
    }
    program->second.use(uniforms);
    device_.setViewport(viewport);
    device_.setScissor(std::nullopt);
    device_.setRenderState(state);
    const DrawRange range{.count = 3};
    triangle_.draw({.ranges = {&range, 1}}, multiDrawer_);
}

} // namespace sheaf::gl
