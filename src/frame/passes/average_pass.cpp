#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/defines.hpp"

#include <cmath>

namespace sheaf {

/// Averages the steps of a still, each of which is drawn through another point of the pixel and of the lens.
class AveragePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "average"; }

    void declare(PassPlan& plan) const override {
        if (plan.step.average == RefinementStep::Average::Unused) return;
        // Half floats would lose the small shares of late steps.
        plan.keeps(BuiltinTexture::average, {TextureFormat::Rgba32UInt});
        if (plan.step.average == RefinementStep::Average::Adds) {
            plan.reads(FrameTexture::color);
            if (plan.settings.depthOfField.aperture > 0) plan.reads(FrameTexture::depth);
            return;
        }
        const TextureShape shape{plan.shapeOf(FrameTexture::color).format};
        plan.creates(FrameTexture::color, shape);
        if (plan.choices.antiAliasing == AntiAliasing::Temporal) plan.keeps(BuiltinTexture::smoothedColor, shape);
    }

    void run(PassContext& context) override {
        if (context.step.average == RefinementStep::Average::Adds)
            add(context);
        else
            show(context);
    }

private:
    void add(PassContext& context) {
        const std::optional<PassTexture> before = context.previous(BuiltinTexture::average);
        const float gap = gapBetweenLensPoints(context);
        defines_.clear();
        defines_.add("OWN_OUTPUTS");
        if (gap > 0) defines_.add("LENS");
        if (before && context.step.share < 1) {
            defines_.add("HAS_AVERAGE");
            context.setUniform({"meanSoFar", *before});
        }
        context.fill(context.output(BuiltinTexture::average), {"sheaf/screen/add_to_average.frag", defines_.text()},
                     {{"share", context.step.share},
                      {"gap", gap},
                      {"focusDistance", context.settings.depthOfField.focusDistance},
                      {"turn", context.stillFrames}});
    }

    static void show(PassContext& context) {
        const PassTexture average = context.previous(BuiltinTexture::average).value();
        const PassTexture color = context.output(FrameTexture::color);
        context.fill(color, {"sheaf/screen/show_average.frag"}, {{"meanSoFar", average}});
        context.copy(average, context.output(BuiltinTexture::average));
        if (context.choices.antiAliasing == AntiAliasing::Temporal)
            context.copy(color, context.output(BuiltinTexture::smoothedColor));
    }

    /// The radius in pixels of the patch that each step must cover, for what is at a dioptre from the focus.
    static float gapBetweenLensPoints(const PassContext& context) {
        const double pixelsAtOneMetre = context.size.y / (context.camera.high.y - context.camera.low.y);
        const double radius = context.settings.depthOfField.aperture / 2 * pixelsAtOneMetre;
        return static_cast<float>(1.5 * radius / std::sqrt(context.step.shadedSteps));
    }

    Defines defines_;
};

template std::shared_ptr<IPass> makePass<AveragePass>();

} // namespace sheaf
