#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Draws a line around the instances that are outlined.
class OutlinePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "outline"; }

    void declare(PassPlan& plan) const override {
        if (plan.visible.hasOutlined) plan.changes(FrameTexture::color);
    }

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        Viewpoint viewpoint = context.camera.viewpoint(context.frame.view, settings);
        viewpoint.cullsHidden = false;
        viewpoint.selection = Selection::Outlined;
        auto& outlined = context.viewState<DrawList>();
        context.manager.cull(viewpoint, outlined);

        // The mask has no depth, so a selection shows through whatever hides it.
        const PassTexture mask = context.scratch({TextureFormat::R8});
        context.begin({.colors = {mask}, .clearColor = glm::vec4(0)});
        const DrawPass pass = context.scenePass(DrawPass::Kind::Shape);
        context.manager.draw(outlined, pass);

        context.fill(
            context.output(FrameTexture::color), {"sheaf/screen/outline.frag"},
            {{"source", mask}, {"color", settings.outline.color}, {"width", settings.outline.width * pass.pixelScale}},
            BlendMode::PremultipliedAlpha);
    }
};

template std::shared_ptr<IPass> makePass<OutlinePass>();

} // namespace sheaf
