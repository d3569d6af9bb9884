#include "frame/screen_effects.hpp"

namespace sheaf {

SampledTexture drawAmbientOcclusion(const FrameContext& context) {
    const RenderSurface& solids = context.surfaces.take({.size = context.size, .depth = true});
    context.beginPass({.target = solids.target(), .clearDepth = 0});
    DrawPass pass = context.shapePass(context.camera, context.size);
    pass.lastQueue = Queue::Masked;
    context.slices.draw(context.manager, pass);

    const AmbientOcclusion& settings = context.settings.ambientOcclusion;
    const RenderSurface& noisy = context.takeSurface(TextureFormat::R8);
    const RenderSurface& smooth = context.takeSurface(TextureFormat::R8);
    context.screen.fill(noisy, {"occlusion.frag"},
                        {{"source", solids.depth()},
                         {"radius", settings.radius > 0 ? settings.radius : -1.f / 12},
                         {"strength", settings.strength}});
    context.screen.fill(smooth, {"occlusion_blur.frag"}, {{"source", noisy.color()}, {"depth", solids.depth()}});
    return smooth.color();
}

} // namespace sheaf
