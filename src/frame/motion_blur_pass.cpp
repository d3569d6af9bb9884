#include "frame/screen_effects.hpp"

namespace sheaf {

const RenderSurface& drawMotionBlur(const FrameContext& context, const RenderSurface& scene,
                                    const SampledTexture& motion) {
    const int tileSize = std::clamp(context.size.y / 16, 16, 96);
    const RenderSurface& tiles =
        context.surfaces.take({(context.size + tileSize - 1) / tileSize, TextureFormat::Rgba8});
    const Uniform stored{"motion", motion}, shutter{"shutter", context.settings.motionBlur}, side{"tileSize", tileSize};
    context.screen.fill(tiles, {"motion_tiles.frag"}, {stored, shutter, side});

    const RenderSurface& blurred = context.takeSurface(*scene.shape().color);
    context.screen.fill(blurred, {"motion_blur.frag"},
                        {stored, shutter, side, {"tiles", tiles.color()}, {"source", scene.color()}});
    return blurred;
}

} // namespace sheaf
