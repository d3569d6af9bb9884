#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Keeps the depth that the scene adds to the application's, which presenting the picture then stores there.
class DepthForHostPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "depth for the host"; }

    void declare(PassPlan& plan) const override {
        if (!plan.destination || !plan.destination->depth.write) return;
        if (!isJittered(plan)) plan.reads(FrameTexture::depth);
        if (readsHostDepth(plan)) plan.reads(BuiltinTexture::hostDepth);
        plan.creates(BuiltinTexture::depthForHost, {TextureFormat::Depth32Float});
    }

    void run(PassContext& context) override {
        const PassTexture depth = isJittered(context) ? drawSteadyDepth(context) : context.input(FrameTexture::depth);
        context.begin({.depth = context.output(BuiltinTexture::depthForHost)});
        context.drawScreen({"sheaf/screen/copy_depth.frag", readsHostDepth(context) ? "#define WITHOUT_HOST\n" : ""},
                           {{"source", depth}}, {.depthTest = DepthTest::Always});
    }
};

template std::shared_ptr<IPass> makePass<DepthForHostPass>();

} // namespace sheaf
