#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Puts a plain background behind the picture, except where the application's own drawing is to show.
class HostBackgroundPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "background"; }

    void declare(PassPlan& plan) const override {
        if (!readsHostDepth(plan) || plan.settings.background.kind != Background::Kind::Color) return;
        plan.reads(BuiltinTexture::hostDepth);
        plan.changes(FrameTexture::color);
    }

    void run(PassContext& context) override {
        context.begin(
            {.colors = {context.output(FrameTexture::color)}, .depth = context.input(BuiltinTexture::hostDepth)});
        context.drawScreen({"sheaf/screen/constant.frag"}, {{"color", storedColor(context.settings.background)}},
                           {.depthTest = DepthTest::GreaterOrEqual, .writeDepth = false, .blend = BlendMode::Under});
    }
};

template std::shared_ptr<IPass> makePass<HostBackgroundPass>();

} // namespace sheaf
