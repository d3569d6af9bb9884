#pragma once

#include "frame/passes/builtin_textures.hpp"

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
    return facts.choices.antiAliasing == AntiAliasing::Msaa ? std::min(4, facts.renderer.capabilities().maxSamples) : 1;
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
