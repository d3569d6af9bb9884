#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Draws creases, borders and silhouettes over the finished picture, so that they are sharp and have just their colour.
class EdgePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "edges"; }

    void declare(PassPlan& plan) const override {
        const EdgeSettings& edges = plan.settings.edges;
        if (!edges.enabled || edges.width == 0 || plan.visible.count == 0) return;
        plan.changes(FrameTexture::color);
        if (!isJittered(plan))
            plan.reads(FrameTexture::depth);
        else if (readsHostDepth(plan))
            plan.reads(BuiltinTexture::hostDepth);
    }

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        const EdgeSettings& edges = settings.edges;
        const PassTexture depth = sceneDepth(context);

        Viewpoint viewpoint = Frustum::of(context.frame.view, settings).viewpoint(context.frame.view, settings);
        if (edges.hiddenOpacity > 0) viewpoint.cullsHidden = false;
        auto& list = context.viewState<DrawList>();
        context.manager.cull(viewpoint, list);

        const PassTexture coverage = context.scratch({TextureFormat::R8});
        context.begin({.colors = {coverage}, .clearColor = glm::vec4(0)});
        const FrameUniforms frame = frameUniformsOf(context);
        context.manager.drawEdges(
            list, context.scenePass(DrawPass::Kind::Color),
            {.depth = depth,
             .depthError = depthError(context),
             .width = edges.width,
             .creaseDegrees = edges.creaseDegrees,
             .silhouettes = edges.silhouettes,
             .hiddenOpacity = edges.hiddenOpacity,
             .sectionPlanes = std::span(frame.sectionPlanes).first(settings.sectionPlanes.size())});

        context.fill(context.output(FrameTexture::color), {"sheaf/edges/paint.frag"},
                     {{"source", coverage}, {"color", edges.color}}, BlendMode::PremultipliedAlpha);
    }

private:
    static PassTexture sceneDepth(PassContext& context) {
        if (!isJittered(context)) return context.input(FrameTexture::depth);
        const PassTexture depth = drawSteadyDepth(context);
        if (readsHostDepth(context))
            context.drawScreen({"sheaf/screen/copy_depth.frag"}, {{"source", context.input(BuiltinTexture::hostDepth)}},
                               {.depthTest = DepthTest::GreaterOrEqual});
        return depth;
    }

    /// In pixels. A copy of multisampled depths holds one sample of each pixel, which is not at its centre.
    static float depthError(const FrameFacts& facts) {
        constexpr float farthestSample = 0.375f;
        return facts.settings.detailError + (sceneSamples(facts) > 1 ? farthestSample : 0);
    }
};

template std::shared_ptr<IPass> makePass<EdgePass>();

} // namespace sheaf
