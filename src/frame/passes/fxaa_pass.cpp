#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Smooths the stair steps of the finished picture.
class FxaaPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "FXAA"; }

    void declare(PassPlan& plan) const override {
        if (!usesFxaa(plan.renderer.capabilities(), plan.choices.antiAliasing, plan.storesLight)) return;
        plan.reads(FrameTexture::color);
        plan.creates(FrameTexture::color, plan.shapeOf(FrameTexture::color));
    }

    void run(PassContext& context) override {
        // The shader writes only the pixels that it changes.
        const PassTexture source = context.input(FrameTexture::color), smooth = context.output(FrameTexture::color);
        context.copy(source, smooth);
        context.begin({.colors = {smooth}});
        context.drawScreen({"sheaf/screen/fxaa.frag"}, {{"source", source}});
    }
};

template std::shared_ptr<IPass> makePass<FxaaPass>();

} // namespace sheaf
