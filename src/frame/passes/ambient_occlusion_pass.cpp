#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Finds how open each pixel is to the environment, from the depth of what is solid.
class AmbientOcclusionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "ambient occlusion"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.ambientOcclusion.strength == 0 || plan.settings.environment.intensity == 0) return;
        plan.reads(FrameTexture::prepassDepth);
        plan.creates(openness, {TextureFormat::R8});
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        const AmbientOcclusion& settings = context.settings.ambientOcclusion;
        const PassTexture depth = context.input(FrameTexture::prepassDepth),
                          noisy = context.scratch({TextureFormat::R8});
        context.fill(noisy, {"sheaf/screen/ambient_occlusion.frag"},
                     {{"source", depth},
                      {"radius", settings.radius > 0 ? settings.radius : -1.f / 12},
                      {"strength", settings.strength}});
        context.fill(context.output(openness), {"sheaf/screen/ambient_occlusion_blur.frag"},
                     {{"source", noisy}, {"depth", depth}});
        context.defineForShading("AMBIENT_OCCLUSION");
    }

private:
    static constexpr TextureName openness{"ambientOcclusion"};
};

template std::shared_ptr<IPass> makePass<AmbientOcclusionPass>();

} // namespace sheaf
