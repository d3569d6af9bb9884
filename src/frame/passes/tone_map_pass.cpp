#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Takes stored light to the screen's range, and puts it over a plain background.
class ToneMapPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "tone mapping"; }

    void declare(PassPlan& plan) const override {
        if (!plan.storesLight) {
            // A material that turns into glass brings this pass with it, which must not stall such a frame.
            if (plan.settings.waitForShaders == false) plan.prepare(shaderFor(plan, false, false));
            return;
        }
        plan.readsSamples(FrameTexture::color);
        for (const TextureName name :
             {BuiltinTexture::bloom, meteredExposure, BuiltinTexture::exactBelow, BuiltinTexture::exactAbove})
            if (plan.has(name)) plan.reads(name);
        plan.creates(FrameTexture::color, {pictureFormat(plan.settings)});
    }

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        const ScreenShader shader = shaderFor(context, context.hasInput(BuiltinTexture::exactBelow),
                                              context.hasInput(BuiltinTexture::exactAbove));
        context.fill(context.output(FrameTexture::color), shader,
                     {{"background", readsHostDepth(context) ? glm::vec4(0) : storedColor(settings.background)},
                      {"bloomStrength", settings.bloom}});
    }

private:
    ScreenShader shaderFor(const FrameFacts& facts, bool hasExactBelow, bool hasExactAbove) const {
        const RenderSettings& settings = facts.settings;
        defines_.clear();
        defines_.append(toneCurveDefine(settings));
        if (settings.outputs.color == ColorOutput::Linear) defines_.add("LINEAR_OUTPUT");
        if (sceneSamples(facts) > 1 && toneMapsSamples(facts)) defines_.add("SAMPLES", sceneSamples(facts));
        if (settings.bloom > 0) defines_.add("BLOOM");
        if (metersExposure(settings)) defines_.add("AUTO_EXPOSURE");
        if (hasExactBelow) defines_.add("EXACT_BELOW");
        if (hasExactAbove) defines_.add("EXACT_ABOVE");
        return {"sheaf/screen/tone_map.frag", defines_.text()};
    }

    mutable Defines defines_;
};

template std::shared_ptr<IPass> makePass<ToneMapPass>();

} // namespace sheaf
