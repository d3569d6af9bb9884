#pragma once

#include "frame/render_surface.hpp"

#include <initializer_list>

namespace sheaf {

/// Runs fragment shaders over the whole viewport.
class ScreenPass {
public:
    /// One of Sheaf's files under shaders/screen, and what comes before and after it.
    struct Program {
        std::string_view file;
        std::string_view defines;
        const Shader* userCode = nullptr;
    };

    explicit ScreenPass(IRenderer& renderer) : renderer_(renderer) {}

    /// Draws into the current pass, at the far plane.
    void draw(const Program& program, std::span<const Uniform> uniforms, BlendMode blend = BlendMode::Replace,
              DepthTest depthTest = DepthTest::Always);
    /// Draws into `surface`, in a pass of its own.
    void fill(const RenderSurface& surface, const Program& program, std::initializer_list<Uniform> uniforms,
              BlendMode blend = BlendMode::Replace);

private:
    struct Compiled {
        std::string file, defines, userCode;
        Owned<ProgramId> id;
    };

    ProgramId compile(const Program& program);

    IRenderer& renderer_;
    Owned<GeometryId> triangle_;
    std::vector<Compiled> programs_;
};

} // namespace sheaf
