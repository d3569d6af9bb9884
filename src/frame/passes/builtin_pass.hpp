#pragma once

#include <sheaf/frame/pass.hpp>

// What the files of Sheaf's own passes share. Each ends by instantiating `makePass` for its class, which is all that
// frame/pass_list.cpp needs to know of it.
namespace sheaf {

template <class Pass>
std::shared_ptr<IPass> makePass() {
    return std::make_shared<Pass>();
}

/// The textures that pass between them, besides those of `FrameTexture`.
struct BuiltinTexture {
    /// What the application had drawn, as Sheaf's depth.
    static constexpr TextureName hostDepth{"hostDepth"};
    /// The depth of the scene, where that is not the application's own.
    static constexpr TextureName depthForHost{"depthForHost"};
    /// The light that resolving the samples took off bright edges, and in alpha the peak of what it left.
    static constexpr TextureName excessLight{"excessLight"};
    static constexpr TextureName bloom{"bloom"};
    /// The data outputs.
    static constexpr TextureName identities{"identities"}, normals{"normals"}, motion{"motion"};
};

/// The format of the finished picture.
[[nodiscard]] inline TextureFormat pictureFormat(const RenderSettings& settings) {
    return settings.outputs.color == ColorOutput::Linear ? TextureFormat::Rgba16Float : TextureFormat::Srgb8Alpha8;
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
    return facts.settings.antiAliasing == AntiAliasing::Msaa ? std::min(4, facts.renderer.capabilities().maxSamples)
                                                             : 1;
}

/// Declares the lights, if the camera sees anything that they could change.
inline void drawsVisibleParts(PassPlan& plan) {
    if (plan.settings.shading == Shading::Lit && plan.visible.hasLit) plan.drawsLit();
}

/// Begins on the colour and the depth that a pass changes.
inline void beginOnScene(PassContext& context) {
    context.begin({.colors = {context.output(FrameTexture::color)},
                   .depth = context.output(FrameTexture::depth),
                   .storeDepth = context.isNeeded(FrameTexture::depth) ? Contents::Keep : Contents::Discard});
}

/// Draws what the camera sees of some queues.
inline void drawQueues(PassContext& context, DrawPass::Kind kind, Queue first, Queue last) {
    DrawPass pass = context.scenePass(kind);
    pass.firstQueue = first;
    pass.lastQueue = last;
    context.drawScene(pass);
}

} // namespace sheaf
