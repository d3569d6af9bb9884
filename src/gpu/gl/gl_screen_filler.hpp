#pragma once

#include "gpu/gl/gl_geometry.hpp"
#include "gpu/gl/gl_program.hpp"

namespace sheaf::gl {

/// Runs a built-in fragment shader over the framebuffer that is bound, for what the back end draws by itself.
class ScreenFiller {
public:
    ScreenFiller(Device& device, UniformSources& sources, MultiDrawer& multiDrawer);

    /// Compiles the shader the first time.
    void fill(std::string_view file, std::span<const Uniform> uniforms, const RenderState& state,
              const Rectangle& viewport);

private:
    Device& device_;
    UniformSources& sources_;
    MultiDrawer& multiDrawer_;
    Geometry triangle_;
    std::map<std::string, Program, std::less<>> programs_;
};

} // namespace sheaf::gl
