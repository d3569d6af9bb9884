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
            if (plan.settings.waitForShaders == false) plan.prepare(shaderFor(plan));
            return;
        }
        plan.readsSamples(FrameTexture::color);
        if (plan.has(BuiltinTexture::bloom)) plan.reads(BuiltinTexture::bloom);
        if (plan.has(meteredExposure)) plan.reads(meteredExposure);
        plan.creates(FrameTexture::color, {pictureFormat(plan.settings)});
    }

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        context.fill(context.output(FrameTexture::color), shaderFor(context),
                     {{"background", readsHostDepth(context) ? glm::vec4(0) : storedColor(settings.background)},
                      {"bloomStrength", settings.bloom}});
    }

private:
    ScreenShader shaderFor(const FrameFacts& facts) const {
        const RenderSettings& settings = facts.settings;
        defines_.clear();
        defines_.append(toneCurveDefine(settings));
        if (settings.outputs.color == ColorOutput::Linear) defines_.add("LINEAR_OUTPUT");
        if (sceneSamples(facts) > 1 && toneMapsSamples(facts)) defines_.add("SAMPLES", sceneSamples(facts));
        if (settings.bloom > 0) defines_.add("BLOOM");
        if (metersExposure(settings)) defines_.add("AUTO_EXPOSURE");
        return {"sheaf/screen/tone_map.frag", defines_.text()};
    }

    mutable Defines defines_;
};

template std::shared_ptr<IPass> makePass<ToneMapPass>();

} // namespace sheaf
