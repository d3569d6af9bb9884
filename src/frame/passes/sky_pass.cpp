#include "frame/environment/environment_cache.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {

/// Shows the environment wherever nothing solid is.
class SkyPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "sky"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.background.kind != Background::Kind::Sky) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
    }

    void run(PassContext& context) override {
        IRenderer& renderer = context.renderer;
        const Environment& settings = context.settings.environment;
        PreparedEnvironment& environment = environmentOf(context);
        const Uniform light = settings.map ? Uniform{"source", environment.sky(renderer)}
                                           : Uniform{"environmentCube", environment.cube(renderer)};
        auto& block = context.viewState<UniformBlock<EnvironmentUniforms>>();
        const Uniform values{EnvironmentUniforms::blockName, block.send(renderer, environment.uniforms(settings))};

        defines_.clear();
        defines_.append(toneCurveDefine(context.settings));
        if (settings.map) defines_.add("EQUIRECTANGULAR");
        context.begin(sceneAttachments(context));
        context.drawScreen({"sheaf/screen/sky.frag", defines_.text()},
                           {light, values, {"storesLight", context.storesLight}},
                           {.depthTest = DepthTest::GreaterOrEqual, .writeDepth = false});
    }

private:
    Defines defines_;
};

template std::shared_ptr<IPass> makePass<SkyPass>();

} // namespace sheaf
