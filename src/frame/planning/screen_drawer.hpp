#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Runs fragment shaders over the whole viewport, and keeps their programs.
class ScreenDrawer {
public:
    explicit ScreenDrawer(IRenderer& renderer) : renderer_(renderer) {}

    /// The driver may still be compiling it.
    ProgramId programFor(const ScreenShader& shader);
    /// Draws into the current pass. The uniforms must include `farDepth`.
    void draw(const ScreenShader& shader, std::span<const Uniform> uniforms, const RenderState& state);
    /// Frees the programs whose user code has gone. Call it after a frame.
    void dropOrphans();

private:
    struct Compiled {
        std::string file, defines, userCode;
        Owned<ProgramId> id;
        /// The latest shader to have had that code, if there is any.
        std::optional<std::weak_ptr<const Shader>> owner;
    };

    IRenderer& renderer_;
    Owned<GeometryId> triangle_;
    std::vector<Compiled> programs_;
};

} // namespace sheaf
