#pragma once

#include "frame/depth_slices.hpp"
#include "frame/frustum.hpp"
#include "frame/screen_pass.hpp"

#include <sheaf/frame/frame_renderer.hpp>

#include <array>
#include <charconv>

namespace sheaf {

/// Preprocessor lines for a pass. Rebuilt every frame in the same memory.
class Defines {
public:
    void clear() { text_.clear(); }
    void add(std::string_view macro, std::size_t value = 1) {
        std::array<char, 24> digits{};
        text_.append("#define ").append(macro).append(" ");
        text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr)
            .append("\n");
    }
    void append(std::string_view lines) { text_.append(lines); }
    [[nodiscard]] std::string_view text() const { return text_; }

private:
    std::string text_;
};

/// What the passes of one frame share.
struct FrameContext {
    IRenderer& renderer;
    ScreenPass& screen;
    SurfacePool& surfaces;
    MeshRenderManager& manager;
    const Frame& frame;
    const RenderSettings& settings;
    /// What the camera sees, with its clip planes fitted.
    DrawList& visible;
    /// Draws `visible` in passes that test depth.
    DepthSlices& slices;
    Frustum camera;
    /// Of what is drawn, which supersampling makes larger than the picture.
    glm::ivec2 size;
    /// For every pass that draws instances.
    std::string_view shapeDefines;

    /// A surface with colour alone, of the size that is drawn.
    [[nodiscard]] const RenderSurface& takeSurface(TextureFormat format) const { return surfaces.take({size, format}); }
    /// Starts a pass with the depth range that `projection` assumes.
    void beginPass(PassDescription pass) const {
        pass.zeroToOneDepth = renderer.capabilities().zeroToOneDepth;
        renderer.beginPass(pass);
    }
    /// Draws only the shapes of what `frustum` sees, into a viewport of `pixels`.
    [[nodiscard]] DrawPass shapePass(const Frustum& frustum, const glm::ivec2& pixels) const {
        return {.kind = DrawPass::Kind::Shape,
                .defines = shapeDefines,
                .view = frustum.viewMatrix(),
                .projection = frustum.projection(renderer.capabilities().zeroToOneDepth),
                .bothSides = !settings.sectionPlanes.empty(),
                .size = settings.occlusionCulling && settings.sectionPlanes.empty() ? pixels : glm::ivec2(0)};
    }
};

} // namespace sheaf
