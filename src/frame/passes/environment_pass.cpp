#include "frame/environment/environment_cache.hpp"
#include "frame/environment/environment_map.hpp"
#include "frame/passes/builtin_pass.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {

/// Gets the environment ready for sheaf/lighting/environment.glsl.
class EnvironmentPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "environment"; }

    void declare(PassPlan& plan) const override { plan.feedsShading(); }

    void run(PassContext& context) override {
        IRenderer& renderer = context.renderer;
        // Sheen and glass read the table in any light.
        context.feedShading({"brdfTable", brdfTable(renderer)});
        const Environment& settings = context.settings.environment;
        if (settings.intensity == 0) return;

        PreparedEnvironment& environment = environmentOf(context);
        context.feedShading({"environmentCube", environment.cube(renderer)});
        auto& block = context.viewState<UniformBlock<EnvironmentUniforms>>();
        context.feedShading({EnvironmentUniforms::blockName, block.send(renderer, environment.uniforms(settings))});
        context.defineForShading("ENVIRONMENT");
    }

private:
    SampledTexture brdfTable(IRenderer& renderer) {
        if (brdfTable_.empty()) {
            const std::vector<glm::vec4> table = integrateBrdfTable();
            brdfTable_ = renderer.createTexture({brdfTableSize, brdfTableSize, TextureFormat::Rgba16Float});
            renderer.updateTexture({brdfTable_}, {}, std::as_bytes(std::span(table)));
        }
        return {brdfTable_,
                renderer.sampler({{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}})};
    }

    Owned<TextureId> brdfTable_;
};

template std::shared_ptr<IPass> makePass<EnvironmentPass>();

} // namespace sheaf
