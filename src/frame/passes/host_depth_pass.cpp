#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Brings in the depth of what the application has drawn, so that the scene is drawn only in front of that.
class HostDepthPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "host depth"; }

    void declare(PassPlan& plan) const override {
        if (readsHostDepth(plan)) plan.creates(BuiltinTexture::hostDepth, {TextureFormat::Depth32Float});
    }

    void run(PassContext& context) override {
        // A multisampled buffer can only be copied to the same pixels, in the same format.
        const Destination& host = *context.destination;
        const glm::ivec2 corner(host.viewport.x, host.viewport.y), size(host.viewport.width, host.viewport.height);
        const PassTexture copy = context.scratch({context.renderer.depthFormatOf(host), glm::max(corner + size, 1)});
        context.renderer.copyDepthFrom(host, context.targetOf(copy));

        context.begin({.depth = context.output(BuiltinTexture::hostDepth)});
        context.drawScreen(
            {"sheaf/screen/host_depth.frag"},
            {{"source", copy}, {"viewport", glm::ivec4(corner, size)}, {"isReversed", host.depth.isReversed}},
            {.depthTest = DepthTest::Always});
    }
};

template std::shared_ptr<IPass> makePass<HostDepthPass>();

} // namespace sheaf
