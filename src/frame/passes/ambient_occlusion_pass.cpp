#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Finds how open each pixel is to the environment, from the depth of what is solid.
class AmbientOcclusionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "ambient occlusion"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.ambientOcclusion.strength == 0 || plan.settings.environment.intensity == 0) return;
        if (plan.choices.indirectLight) return;
        plan.reads(FrameTexture::prepassDepth);
        plan.creates(openness, {sceneSamples(plan) > 1 ? TextureFormat::Rgba8 : TextureFormat::R8});
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        const AmbientOcclusion& settings = context.settings.ambientOcclusion;
        const PassTexture depth = context.input(FrameTexture::prepassDepth);
        const PassTexture noisy = context.scratch({TextureFormat::R8}), rows = context.scratch({TextureFormat::R8});
        context.fill(noisy, {"sheaf/screen/ambient_occlusion.frag"},
                     {{"source", depth}, {"radius", settings.radius > 0 ? settings.radius : -usualRadius}});

        const bool sharesPixels = sceneSamples(context) > 1;
        const PassTexture smooth = sharesPixels ? noisy : context.output(openness);
        const ScreenShader blur{"sheaf/screen/ambient_occlusion_blur.frag"};
        context.setUniform({"depth", depth});
        context.fill(rows, blur, {{"source", noisy}, {"direction", glm::vec2(1, 0)}, {"strength", 0}});
        context.fill(smooth, blur, {{"source", rows}, {"direction", glm::vec2(0, 1)}, {"strength", settings.strength}});
        context.defineForShading("AMBIENT_OCCLUSION");
        if (!sharesPixels) return;

        context.fill(context.output(openness), {"sheaf/screen/ambient_occlusion_edges.frag"}, {{"source", smooth}});
        context.defineForShading("OCCLUSION_AT_EDGES");
    }

private:
    static constexpr TextureName openness{"ambientOcclusion"};
    /// As a share of the picture's height. It reaches from the floor to the top of a table that fills the picture.
    static constexpr float usualRadius = 0.45f;
};

template std::shared_ptr<IPass> makePass<AmbientOcclusionPass>();

} // namespace sheaf
