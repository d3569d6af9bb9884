#pragma once

#include "window.hpp"

#include <sheaf/gpu/renderer.hpp>

namespace sheaf::cli {

/// Runs Dear ImGui in pixels, and draws it through `IRenderer`, so that it works on every tier.
class GuiLayer {
public:
    GuiLayer(IRenderer& renderer, float scale);
    GuiLayer(const GuiLayer&) = delete;
    GuiLayer& operator=(const GuiLayer&) = delete;
    ~GuiLayer();

    static void begin(const Input& input, const AppWindow& window, double seconds);
    /// Draws over the window.
    void end();

private:
    IRenderer& renderer_;
    Owned<TextureId> font_, picture_;
    Owned<TargetId> target_;
    glm::ivec2 size_{0};
    Owned<ProgramId> program_;
    Owned<BufferId> vertices_, indices_;
    Owned<GeometryId> geometry_;
};

} // namespace sheaf::cli
