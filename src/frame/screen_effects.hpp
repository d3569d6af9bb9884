#pragma once

#include "frame/frame_context.hpp"

// The passes that work on whole pictures. Each takes the surfaces that it needs from the frame's pool.
namespace sheaf {

/// Draws the depth of what is solid, and gives how open each pixel is to the environment. In occlusion_pass.cpp.
[[nodiscard]] SampledTexture drawAmbientOcclusion(const FrameContext& context);

/// A blur of `scene` with a sharp core and a wide skirt, of the same total brightness. In bloom_pass.cpp.
[[nodiscard]] SampledTexture drawBloom(const FrameContext& context, const RenderSurface& scene);

/// Smears `scene` along the data pass's motion surface. In motion_blur_pass.cpp.
[[nodiscard]] const RenderSurface& drawMotionBlur(const FrameContext& context, const RenderSurface& scene,
                                                  const SampledTexture& motion);

/// Takes what the main pass drew to the finished picture. In output_passes.cpp.
class OutputPasses {
public:
    /// `toneMapDefines` is set if `scene` holds light that is still to be tone-mapped, and `motion` if it is to be
    /// blurred.
    const RenderSurface& finish(const FrameContext& context, const RenderSurface& scene,
                                std::optional<std::string_view> toneMapDefines,
                                const std::optional<SampledTexture>& motion);

private:
    const RenderSurface& runUserPass(const FrameContext& context, const FullScreenPass& pass,
                                     const RenderSurface& source, SampledTexture depth);
    const RenderSurface& toneMap(const FrameContext& context, const RenderSurface& source, std::string_view defines);
    void drawOutline(const FrameContext& context, const RenderSurface& picture);

    DrawList outlined_;
    std::vector<Uniform> uniforms_;
    std::string defines_;
};

/// The background as it is stored: premultiplied, and nothing where a sky will cover it.
[[nodiscard]] inline glm::vec4 storedColor(const Background& background) {
    return background.kind == Background::Kind::Color ? glm::vec4(background.color, 1) : glm::vec4(0);
}

} // namespace sheaf
