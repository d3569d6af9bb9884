#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/overview.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <cmath>
#include <utility>

namespace sheaf {

/// Meters the light and adapts the exposure to it. The result stays on the device, so no frame waits for it.
///
///     the picture -> a grid of cells -> a histogram of their brightness -> one texel, which the view keeps
class ExposurePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "exposure"; }

    void declare(PassPlan& plan) const override {
        if (!metersExposure(plan.settings)) return;
        // One sample of a pixel will do, and spares a copy of the picture.
        if (plan.shapeOf(FrameTexture::color).readableSamples)
            plan.readsSamples(FrameTexture::color);
        else
            plan.reads(FrameTexture::color);
        plan.keeps(meteredExposure, {format, {1, 1}});
    }

    void run(PassContext& context) override {
        // All tiles of a picture have the exposure of the whole.
        if (const std::optional<PassTexture> ofWhole = keptFromOverview(context))
            return context.copy(*ofWhole, context.output(meteredExposure));

        constexpr std::string_view file = "sheaf/screen/meter.frag";
        constexpr int cellsAcross = 32, bins = 40;
        const PassTexture cells = context.scratch({format, glm::ivec2(cellsAcross)});
        const PassTexture histogram = context.scratch({format, {bins, 1}});
        defines_.clear();
        defines_.add("CELLS", cellsAcross);
        if (context.input(FrameTexture::color).shape.samples > 1) defines_.add("MULTISAMPLED");
        context.fill(cells, {file, defines_.text()});
        context.fill(histogram, {file, "#define HISTOGRAM\n"}, {{"source", cells}});

        const AutoExposure& settings = context.settings.autoExposure;
        const std::optional<PassTexture> last = context.finishes ? std::nullopt : context.previous(meteredExposure);
        const float share = adaptation(context);
        context.fill(context.output(meteredExposure), {file},
                     {{"source", histogram},
                      {meteredExposure.text, last.value_or(histogram)},
                      {"hasHistory", last.has_value()},
                      {"adaptation", last ? share : 1.f},
                      {"allowedStops", glm::log2(glm::vec2(settings.least, settings.most))}});
        keepForTiles(context, context.output(meteredExposure));
    }

private:
    static constexpr TextureFormat format = TextureFormat::Rgba16Float;

    struct Clock {
        float time = 0;
    };

    /// How much of the way to the metered exposure this frame goes.
    static float adaptation(const PassContext& context) {
        auto& clock = context.viewState<Clock>();
        const float elapsed = context.settings.time - std::exchange(clock.time, context.settings.time);
        const float seconds = context.settings.autoExposure.seconds;
        if (!(elapsed > 0) || seconds == 0) return 1;
        constexpr float leftAfterItsSeconds = 0.1f;
        return 1 - std::pow(leftAfterItsSeconds, elapsed / seconds);
    }

    Defines defines_;
};

template std::shared_ptr<IPass> makePass<ExposurePass>();

} // namespace sheaf
