#include "frame/environment/environment_cache.hpp"
#include "frame/lighting/microfacets.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {

/// Shows the environment wherever nothing solid is, and veils it or a plain background with fog that has a height.
class SkyPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "sky"; }

    void declare(PassPlan& plan) const override {
        const Background::Kind kind = plan.settings.background.kind;
        const bool veilsColor = kind == Background::Kind::Color && hasHeight(plan.settings.fog);
        if (kind != Background::Kind::Sky && !veilsColor) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
    }

    void run(PassContext& context) override {
        const bool showsSky = context.settings.background.kind == Background::Kind::Sky;
        defines_.clear();
        defines_.append(toneCurveDefine(context.settings));
        if (hasHeight(context.settings.fog)) defines_.add("HEIGHT_FOG");
        if (showsSky) setEnvironment(context);
        // Parts that write no depth would be painted over.
        const bool goesUnder =
            context.visible.hasAny(Queue::Opaque, Queue::Masked, {.with = PartKind::SkipsDepthWrite});
        const BlendMode skyBlend = goesUnder ? BlendMode::Under : BlendMode::Replace;
        context.begin(sceneAttachments(context));
        context.drawScreen({showsSky ? "sheaf/screen/sky.frag" : "sheaf/screen/fog_veil.frag", defines_.text()},
                           {{"storesLight", context.storesLight}},
                           {.depthTest = DepthTest::GreaterOrEqual,
                            .writeDepth = false,
                            .blend = showsSky ? skyBlend : BlendMode::PremultipliedAlpha});
    }

private:
    using Source = PreparedEnvironment::Source;

    void setEnvironment(PassContext& context) {
        IRenderer& renderer = context.renderer;
        const Background& background = context.settings.background;
        PreparedEnvironment& environment = environmentOf(context);
        // A blurred sky has few pixels, however slight the blur, so the slightest fade over to it.
        const float blurredShare = std::min(background.blur / 0.08f, 1.f);
        if (blurredShare < 1) setSharp(context, environment);
        if (blurredShare > 0) setBlurred(context, environment, blurredShare);

        EnvironmentUniforms uniforms = environment.uniforms(context.settings.environment);
        uniforms.intensity = background.intensity.value_or(uniforms.intensity);
        auto& block = context.viewState<UniformBlock<EnvironmentUniforms>>();
        context.setUniform({EnvironmentUniforms::blockName, block.send(renderer, uniforms)});
    }

    void setSharp(PassContext& context, PreparedEnvironment& environment) {
        defines_.add("SHARP");
        if (environment.source() == Source::Studio)
            return context.setUniform({"environmentCube", environment.cube(context.renderer)});
        context.setUniform({"source", environment.sky(context.renderer)});
        if (environment.source() == Source::Image) return defines_.add("EQUIRECTANGULAR");
        defines_.add("GROUND_ROWS", SkyTable::groundRows);
        context.setUniform({"sunBearing", environment.skyTable().bearing()});
        setSun(context, environment);
    }

    void setBlurred(PassContext& context, PreparedEnvironment& environment, float share) {
        defines_.add("BLURRED");
        const float blur = context.settings.background.blur;
        context.setUniform({"blurredSky", environment.blurredSky(context.renderer, blur)});
        context.setUniform({"blurredShare", share});

        // It has no sun, so the shader adds its lobe. A reflection is twice as wide as the facets' spread.
        const double sunSpread = setSun(context, environment).diameter / 4;
        const double width = std::clamp(std::pow(double{blur}, 4) + sunSpread * sunSpread, 1e-6, 0.999);
        context.setUniform({"sunLobeWidth", width});
        context.setUniform({"sunLobeScale", 1 / lobeIntegral(width)});
    }

    /// Without a sun, it is one that gives no light.
    static Sun setSun(PassContext& context, PreparedEnvironment& environment) {
        const Sun sun = environment.ownSun().value_or(Sun{{0, 1, 0}, glm::vec3(0), 0.01f});
        context.setUniform({"toSun", sun.direction});
        context.setUniform({"sunLight", sun.illuminance});
        context.setUniform({"sunRadius", sun.diameter / 2});
        return sun;
    }

    /// Of `cosine / spread^2` over the hemisphere, where `spread` goes from `width` at the centre to halfway to 1.
    static double lobeIntegral(double width) {
        const double atRim = (1 + width) / 2, ratio = atRim / width;
        return 2 * pi * (ratio - 1 - std::log(ratio)) / ((atRim - width) * (atRim - width));
    }

    Defines defines_;
};

template std::shared_ptr<IPass> makePass<SkyPass>();

} // namespace sheaf
