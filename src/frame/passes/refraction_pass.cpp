#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Copies the picture so far, with mipmaps for rough glass to blur it by.
class RefractionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "refraction"; }

    void declare(PassPlan& plan) const override {
        if (!plan.visible.has(Queue::Transmissive) || plan.choices.refraction) return;
        plan.readsSamples(FrameTexture::color);
        if (plan.has(BuiltinTexture::exactBelow)) plan.reads(BuiltinTexture::exactBelow);
        plan.creates(opaqueScene, {.format = plan.shapeOf(FrameTexture::color).format, .mipmaps = true});
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        const PassTexture copy = context.output(opaqueScene);
        context.copy(context.input(FrameTexture::color), copy);
        fillHoles(context, copy);
        context.renderer.endPass();
        context.renderer.generateMipmaps({copy.texture});
    }

private:
    static constexpr TextureName opaqueScene{"opaqueScene"};
};

template std::shared_ptr<IPass> makePass<RefractionPass>();

} // namespace sheaf
