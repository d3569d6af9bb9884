#include "frame/game_effects/effect_facts.hpp"
#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Finds the two depths of `EffectTexture`, as far as particles and trails need them.
class EffectDepthsPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "depths for particles"; }

    void declare(PassPlan& plan) const override {
        if (!hasAirborneEffects(plan.frame)) return;
        plan.readsSamples(FrameTexture::depth);
        plan.creates(EffectTexture::solidDepth, {plan.shapeOf(FrameTexture::depth).format});
        plan.creates(EffectTexture::paneDepth, {TextureFormat::Depth32Float});
    }

    void run(PassContext& context) override {
        if (context.isNeeded(EffectTexture::solidDepth))
            context.copy(context.input(FrameTexture::depth), context.output(EffectTexture::solidDepth));
        if (!context.isNeeded(EffectTexture::paneDepth)) return;

        context.begin({.depth = context.output(EffectTexture::paneDepth), .clearDepth = 0});
        DrawPass panes = context.scenePass(DrawPass::Kind::Shape);
        panes.firstQueue = Queue::Transmissive;
        panes.writeDepth = true;
        context.drawScene(panes);
    }
};

template std::shared_ptr<IPass> makePass<EffectDepthsPass>();

} // namespace sheaf
