#include "frame/screen_effects.hpp"

namespace sheaf {
namespace {

TextureFormat pictureFormat(const FrameContext& context) {
    const bool isLinear = context.settings.outputs.color == ColorOutput::Linear;
    return isLinear ? TextureFormat::Rgba16Float : TextureFormat::Srgb8Alpha8;
}

const RenderSurface& resolve(const FrameContext& context, const RenderSurface& scene, bool withDepth) {
    const RenderSurface& resolved = context.surfaces.take({context.size, scene.shape().color, withDepth});
    context.renderer.copy(scene.target(), resolved.target(), Aspect::Color);
    if (withDepth) context.renderer.copy(scene.target(), resolved.target(), Aspect::Depth);
    return resolved;
}

} // namespace

const RenderSurface& OutputPasses::finish(const FrameContext& context, const RenderSurface& scene,
                                          std::optional<std::string_view> toneMapDefines,
                                          const std::optional<SampledTexture>& motion) {
    const RenderSettings& settings = context.settings;
    const RenderSurface* picture =
        scene.shape().samples == 1 ? &scene : &resolve(context, scene, !settings.passes.empty());
    const SampledTexture depth = picture->depth();
    if (motion) picture = &drawMotionBlur(context, *picture, *motion);
    for (const FullScreenPass& pass : settings.passes) picture = &runUserPass(context, pass, *picture, depth);
    if (toneMapDefines) picture = &toneMap(context, *picture, *toneMapDefines);
    if (context.visible.summary().hasOutlined) drawOutline(context, *picture);

    if (settings.antiAliasing == AntiAliasing::Fxaa) {
        const RenderSurface& smooth = context.takeSurface(pictureFormat(context));
        context.renderer.copy(picture->target(), smooth.target(), Aspect::Color);
        context.screen.fill(smooth, {"fxaa.frag"}, {{"source", picture->color()}});
        picture = &smooth;
    }
    if (settings.supersampling > 1) {
        const RenderSurface& small = context.surfaces.take({{settings.width, settings.height}, pictureFormat(context)});
        context.screen.fill(small, {"downsample.frag"},
                            {{"source", picture->color()}, {"factor", settings.supersampling}});
        picture = &small;
    }
    return *picture;
}

const RenderSurface& OutputPasses::runUserPass(const FrameContext& context, const FullScreenPass& pass,
                                               const RenderSurface& source, SampledTexture depth) {
    uniforms_.assign({{"source", source.color()}, {"depth", depth}});
    for (const auto& [name, value] : pass.uniforms) uniforms_.push_back({name, value});
    const RenderSurface& result = context.takeSurface(*source.shape().color);
    context.beginPass({.target = result.target()});
    context.screen.draw({.file = "user_pass.frag", .userCode = pass.shader}, uniforms_);
    return result;
}

const RenderSurface& OutputPasses::toneMap(const FrameContext& context, const RenderSurface& source,
                                           std::string_view defines) {
    const float bloom = context.settings.bloom;
    const SampledTexture glow = bloom > 0 ? drawBloom(context, source) : SampledTexture{};
    defines_.assign(defines).append(bloom > 0 ? "#define BLOOM\n" : "");
    const RenderSurface& result = context.takeSurface(pictureFormat(context));
    context.screen.fill(result, {"tone_map.frag", defines_},
                        {{"source", source.color()},
                         {"background", storedColor(context.settings.background)},
                         {"bloom", glow},
                         {"bloomStrength", bloom}});
    return result;
}

void OutputPasses::drawOutline(const FrameContext& context, const RenderSurface& picture) {
    Viewpoint viewpoint = context.camera.viewpoint(context.frame.view, context.settings);
    viewpoint.cullsHidden = false;
    viewpoint.selection = Selection::Outlined;
    context.manager.cull(viewpoint, outlined_);

    // The mask has no depth, so a selection shows through whatever hides it.
    const RenderSurface& mask = context.takeSurface(TextureFormat::R8);
    context.beginPass({.target = mask.target(), .clearColor = glm::vec4(0)});
    context.manager.draw(outlined_, context.shapePass(context.camera, context.size));

    const OutlineSettings& outline = context.settings.outline;
    context.screen.fill(
        picture, {"outline.frag"},
        {{"source", mask.color()},
         {"color", outline.color},
         {"width", outline.width * context.settings.pixelRatio * static_cast<float>(context.settings.supersampling)}},
        BlendMode::PremultipliedAlpha);
}

} // namespace sheaf
