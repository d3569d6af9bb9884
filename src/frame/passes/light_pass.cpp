#include "batch/manager_access.hpp"
#include "frame/environment/environment_cache.hpp"
#include "frame/lighting/light_grid.hpp"
#include "frame/lighting/shadow_maps.hpp"
#include "frame/passes/builtin_pass.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {

/// Gets the lights ready for sheaf/lighting/lights.glsl, shadow maps included.
class LightPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "lights and shadows"; }

    void declare(PassPlan& plan) const override {
        if (!plan.frame.lights.empty() || mayHaveSun(plan.settings.environment)) plan.feedsShading();
        // A material that turns into glass must not stall such a frame.
        if (plan.settings.waitForShaders == false && plan.settings.shadows.enabled) plan.prepare({glassTintShader});
    }

    void run(PassContext& context) override {
        const std::span<const PlacedLight> lights = lightsOf(context);
        if (lights.empty()) return;
        list_.sort(context, lights);
        LightUniforms uniforms;
        for (std::size_t i = 0; i < list_.suns.size(); ++i) {
            const auto& [placed, number] = list_.suns[i];
            uniforms.sunDirections[i] = {-glm::normalize(placed.direction), number};
            uniforms.sunColors[i] = {placed.light.color * placed.light.intensity, sineOfRadius(placed.light)};
        }

        const ShadowAtlas* atlas = nullptr;
        if (list_.shadowedSuns > 0 || list_.has.localShadows) atlas = &feedShadowMaps(context, uniforms);
        if (list_.has.locals) {
            auto& grid = context.viewState<std::optional<LightGrid>>();
            if (!grid) grid.emplace(context.renderer);
            const ShadowAtlas* ofLamps = list_.has.localShadows ? atlas : nullptr;
            context.feedShading({"lightTable", grid->build(context.camera, list_, ofLamps, uniforms)});
        }
        auto& block = context.viewState<UniformBlock<LightUniforms>>();
        context.feedShading({LightUniforms::blockName, block.send(context.renderer, uniforms)});

        if (!list_.suns.empty()) context.defineForShading("SUNS", list_.suns.size());
        if (list_.has.locals) context.defineForShading("LOCAL_LIGHTS");
        if (list_.has.sized) context.defineForShading("SIZED_LIGHTS");
        if (list_.has.rectangles) context.defineForShading("RECTANGLE_LIGHTS");
    }

private:
    struct GlassShadows {
        bool areOn = false;
    };

    /// Every lit shader changes with the first glass. A frame that may not wait keeps the old ones until the new ones
    /// are done, and those once the glass has gone.
    static bool looksForGlass(const PassContext& context) {
        bool& areOn = context.viewState<GlassShadows>().areOn;
        const bool hasGlass = context.manager.hasParts(Queue::Transmissive);
        if (context.settings.waitForShaders.value_or(true))
            areOn = hasGlass;
        else if (hasGlass && !areOn)
            areOn = ManagerAccess::compileWith(context.manager, "#define GLASS_SHADOWS 1\n");
        return areOn;
    }

    const ShadowAtlas& feedShadowMaps(PassContext& context, LightUniforms& uniforms) {
        auto& shadows = context.viewState<ShadowMaps>();
        shadows.draw(context, list_, uniforms);

        const bool isSoft = context.choices.shadows == ShadowMethod::SoftMaps;
        // A rectangle is there for its soft light, which a sharp shadow would undo.
        const bool hasPenumbras = isSoft || list_.has.rectangleShadows;
        const bool hasGlass = looksForGlass(context);
        const ShadowAtlas& atlas = shadows.atlas();
        context.feedShading({"shadowAtlas", hasPenumbras || hasGlass ? atlas.values() : atlas.comparisons()});

        // This is the frame's first macro, as `looksForGlass` expects.
        if (hasGlass) context.defineForShading("GLASS_SHADOWS");
        if (list_.shadowedSuns > 0) context.defineForShading("SHADOWED_SUNS", list_.shadowedSuns);
        if (list_.has.localShadows) context.defineForShading("LOCAL_SHADOWS");
        if (isSoft) context.defineForShading("SOFT_SHADOWS");
        if (hasPenumbras) context.defineForShading("PENUMBRAS");
        return atlas;
    }

    LightList list_;
};

template std::shared_ptr<IPass> makePass<LightPass>();

} // namespace sheaf
