#pragma once

#include "frame/passes/builtin_textures.hpp"
#include "frame/planning/defines.hpp"
#include "frame/planning/sample_counts.hpp"

// What the files of Sheaf's own passes share. Each ends by instantiating `makePass` for its class, which is all that
// frame/pass_list.cpp needs to know of it.
namespace sheaf {

template <class Pass>
std::shared_ptr<IPass> makePass() {
    return std::make_shared<Pass>();
}

/// Whether the application's own drawing hides the scene. A plain background then comes last, and only where that is
/// not.
[[nodiscard]] inline bool readsHostDepth(const FrameFacts& facts) {
    return facts.destination && facts.destination->depth.read;
}

/// Starts the depth that is being drawn into with the application's.
inline void copyHostDepth(PassContext& context) {
    context.drawScreen({"sheaf/screen/copy_depth.frag"}, {{"source", context.input(BuiltinTexture::hostDepth)}},
                       {.depthTest = DepthTest::Always, .writeColor = glm::bvec4(false)});
}

/// Whether tone mapping takes the colour's samples one by one, which spares a pass. It can if none before it needs them
/// resolved.
[[nodiscard]] inline bool toneMapsSamples(const FrameFacts& facts) {
    const RenderSettings& settings = facts.settings;
    const bool userNeedsResolve =
        !settings.passes.empty() ||
        std::ranges::count(settings.customPasses, PassPoint::BeforeToneMapping, &CustomPass::point) > 0;
    return facts.renderer.capabilities().readableSamples && settings.motionBlur == 0 && settings.bloom == 0 &&
           !userNeedsResolve;
}

/// The samples for each pixel that the colour and the depth start with.
[[nodiscard]] inline int sceneSamples(const FrameFacts& facts) {
    const Capabilities& device = facts.renderer.capabilities();
    if (facts.choices.antiAliasing != AntiAliasing::Msaa) return 1;
    return samplesFor(device, sceneFormat(device, facts.storesLight));
}

/// Declares the lights, if the camera sees anything that they could change.
inline void drawsVisibleParts(PassPlan& plan) {
    if (plan.settings.shading == Shading::Lit && plan.visible.hasLit) plan.drawsLit();
}

/// The colour and the depth, for a pass that writes both.
[[nodiscard]] inline Attachments sceneAttachments(const PassContext& context) {
    return {.colors = {context.output(FrameTexture::color)},
            .depth = context.output(FrameTexture::depth),
            .storeDepth = context.isNeeded(FrameTexture::depth) ? Contents::Keep : Contents::Discard};
}

/// The same attachments, to draw more into them.
[[nodiscard]] inline Attachments goingOn(const Attachments& attachments) {
    return {.colors = attachments.colors, .depth = attachments.depth};
}

/// Whether the solid parts that skip tone mapping leave holes in the light, through which they show as the background
/// does. A blur would spread the holes, so then they are laid over the picture.
[[nodiscard]] inline bool leavesHoles(const FrameFacts& facts) {
    return facts.storesLight && facts.settings.motionBlur == 0 && facts.settings.depthOfField.aperture == 0;
}

/// The colour that the pass reads, with those holes filled if it also reads what belongs there.
[[nodiscard]] inline PassTexture pictureWithoutHoles(PassContext& context) {
    const PassTexture picture = context.input(FrameTexture::color);
    if (!context.hasInput(BuiltinTexture::exactBelow)) return picture;
    const PassTexture copy = context.scratch({picture.shape.format});
    context.copy(picture, copy);
    context.fill(copy, {"sheaf/screen/fill_holes.frag"}, {}, BlendMode::Under);
    return copy;
}

/// A pass that runs the effects for their alpha alone. Its macros lie in `defines`.
[[nodiscard]] inline DrawPass alphaOnlyPass(const PassContext& context, Defines& defines) {
    DrawPass pass = context.scenePass(DrawPass::Kind::Shape);
    defines.clear();
    defines.append(pass.defines);
    defines.add("ALPHA_ONLY");
    pass.defines = defines.text();
    pass.kind = DrawPass::Kind::Color;
    pass.wireframe = context.settings.wireframe;
    return pass;
}

/// Calls `draw` with `filter` narrowed to each draw order that is in view, from the lowest.
template <class Draw>
void forEachDrawOrder(const DrawList::Summary& visible, PartFilter filter, const Draw& draw) {
    for (const PartKind& kind : visible.kinds)
        if (std::exchange(filter.order, kind.order) != kind.order) draw(filter);
}

/// Draws what the camera sees of some queues.
inline void drawQueues(PassContext& context, DrawPass::Kind kind, Queue first, Queue last) {
    DrawPass pass = context.scenePass(kind);
    pass.firstQueue = first;
    pass.lastQueue = last;
    context.drawScene(pass);
}

/// Whether the scene is drawn through another point of each pixel in every frame or step.
[[nodiscard]] inline bool isJittered(const FrameFacts& facts) {
    const AntiAliasing method = facts.choices.antiAliasing;
    return method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated;
}

/// Begins on a new texture and draws the scene's depth without jitter, for what is drawn later and must not tremble.
[[nodiscard]] inline PassTexture drawSteadyDepth(PassContext& context) {
    const PassTexture depth = context.scratch({TextureFormat::Depth32Float});
    context.begin({.depth = depth, .clearDepth = 0});
    drawQueues(context, DrawPass::Kind::Shape, Queue::Opaque, Queue::Masked);
    drawQueues(context, DrawPass::Kind::Shape, Queue::Transmissive, Queue::Transmissive);
    return depth;
}

} // namespace sheaf
