#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Makes one colour of each pixel's samples.
///
/// Light that is still to be tone-mapped cannot just be averaged: a quarter of a very bright sample is still white, and
/// the edge would have no greys. It becomes the light that will look like the average of the tone-mapped samples. Bloom
/// gets back what that takes off, so that thin bright lines still glow.
class ResolvePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "resolve"; }

    void declare(PassPlan& plan) const override {
        const TextureShape samples = plan.shapeOf(FrameTexture::color);
        if (samples.samples == 1 || (samples.readableSamples && toneMapsSamples(plan))) return;
        plan.readsSamples(FrameTexture::color);
        plan.creates(FrameTexture::color, {samples.format});
        if (isToneMappedLater(plan, samples)) {
            plan.creates(BuiltinTexture::excessLight, {samples.format});
            if (plan.has(meteredExposure)) plan.reads(meteredExposure);
        }
        // As in the tone mapping pass.
        if (!plan.storesLight && plan.settings.waitForShaders == false && !toneMapsSamples(plan))
            prepareForLight(plan, samples.samples);
    }

    void run(PassContext& context) override {
        const PassTexture samples = context.input(FrameTexture::color), resolved = context.output(FrameTexture::color);
        if (!isToneMappedLater(context, samples.shape)) return resolveAndDiscard(context, samples, resolved);

        if (!samples.shape.readableSamples) averageTwice(context, samples);
        const bool needsExcess = context.isNeeded(BuiltinTexture::excessLight);
        context.begin({.colors = {resolved, needsExcess ? context.output(BuiltinTexture::excessLight) : PassTexture()},
                       .loadColor = Contents::Discard});
        context.drawScreen(shaderFor(context, samples.shape.samples, needsExcess));
    }

private:
    static bool isToneMappedLater(const FrameFacts& facts, const TextureShape& color) {
        return color.format == TextureFormat::Rgba16Float && facts.settings.outputs.color == ColorOutput::Srgb;
    }

    ScreenShader shaderFor(const FrameFacts& facts, int samples, bool needsExcess) const {
        defines_.clear();
        defines_.append(toneCurveDefine(facts.settings));
        if (facts.renderer.capabilities().readableSamples) defines_.add("SAMPLES", samples);
        if (needsExcess) defines_.add("EXCESS_LIGHT");
        if (metersExposure(facts.settings)) defines_.add("AUTO_EXPOSURE");
        return {"sheaf/screen/resolve.frag", defines_.text()};
    }

    static ScreenShader whiteShader(const FrameFacts& facts) {
        return {"sheaf/screen/white.frag", metersExposure(facts.settings) ? "#define AUTO_EXPOSURE\n" : ""};
    }

    void prepareForLight(PassPlan& plan, int samples) const {
        plan.prepare(shaderFor(plan, samples, false));
        if (!plan.renderer.capabilities().readableSamples) plan.prepare(whiteShader(plan));
    }

    static void resolveAndDiscard(PassContext& context, const PassTexture& samples, const PassTexture& resolved) {
        context.copy(samples, resolved);
        context.renderer.beginPass({.target = context.targetOf(samples), .storeColor = Contents::Discard});
        context.renderer.endPass();
    }

    /// OpenGL ES 3.0 cannot read single samples, but blending works on each. So the shader gets their average as they
    /// are, and again once each has been clipped at white.
    static void averageTwice(PassContext& context, const PassTexture& samples) {
        const PassTexture whole = context.scratch({samples.shape.format}),
                          clipped = context.scratch({samples.shape.format});
        context.copy(samples, whole);
        context.fill(samples, whiteShader(context), {}, BlendMode::Min);
        resolveAndDiscard(context, samples, clipped);
        context.setUniform({"source", whole});
        context.setUniform({"clipped", clipped});
    }

    mutable Defines defines_;
};

template std::shared_ptr<IPass> makePass<ResolvePass>();

} // namespace sheaf
