#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Averages a supersampled picture down to its size.
class DownsamplePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "downsampling"; }

    void declare(PassPlan& plan) const override {
        const RenderSettings& settings = plan.settings;
        if (settings.supersampling == 1) return;
        plan.reads(FrameTexture::color);
        plan.creates(FrameTexture::color, {pictureFormat(settings), {settings.width, settings.height}});
    }

    void run(PassContext& context) override {
        context.fill(context.output(FrameTexture::color), {"sheaf/screen/downsample.frag"},
                     {{"source", context.input(FrameTexture::color)}, {"factor", context.settings.supersampling}});
    }
};

template std::shared_ptr<IPass> makePass<DownsamplePass>();

} // namespace sheaf
