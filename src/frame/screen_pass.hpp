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
        std::shared_ptr<const Shader> userCode;
    };

    explicit ScreenPass(IRenderer& renderer) : renderer_(renderer) {}

    /// Draws into the current pass, at the far plane.
    void draw(const Program& program, std::span<const Uniform> uniforms, BlendMode blend = BlendMode::Replace,
              DepthTest depthTest = DepthTest::Always);
    /// Draws into `surface`, in a pass of its own.
    void fill(const RenderSurface& surface, const Program& program, std::initializer_list<Uniform> uniforms,
              BlendMode blend = BlendMode::Replace);
    /// Frees the programs whose user code has gone. Call it after a frame.
    void dropOrphans();

private:
    struct Compiled {
        std::string file, defines, userCode;
        Owned<ProgramId> id;
        /// The latest shader to have had that code, if there is any.
        std::optional<std::weak_ptr<const Shader>> owner;
    };

    ProgramId compile(const Program& program);

    IRenderer& renderer_;
    Owned<GeometryId> triangle_;
    std::vector<Compiled> programs_;
};

} // namespace sheaf
