#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Runs the shaders of `RenderSettings::passes`, each on the result of the one before.
class FullScreenPasses final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "full-screen passes"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.passes.empty()) return;
        plan.reads(FrameTexture::color);
        plan.reads(FrameTexture::depth);
        plan.creates(FrameTexture::color, plan.shapeOf(FrameTexture::color));
    }

    void run(PassContext& context) override {
        const std::vector<FullScreenPass>& passes = context.settings.passes;
        // They take turns, so that the last pass writes the output.
        std::array<PassTexture, 2> results{context.output(FrameTexture::color)};
        if (passes.size() > 1) results[1] = context.scratch(results[0].shape);

        PassTexture source = context.input(FrameTexture::color);
        for (std::size_t i = 0; i < passes.size(); ++i) {
            uniforms_.assign({{"source", source}, {"depth", context.input(FrameTexture::depth)}});
            for (const auto& [name, value] : passes[i].uniforms) uniforms_.push_back({name, value});
            const PassTexture& result = results[(passes.size() - 1 - i) % 2];
            context.begin({.colors = {result}, .loadColor = Contents::Discard});
            context.drawScreen({.file = "sheaf/screen/user_pass.frag", .code = passes[i].shader}, uniforms_);
            source = result;
        }
    }

private:
    std::vector<Uniform> uniforms_;
};

template std::shared_ptr<IPass> makePass<FullScreenPasses>();

} // namespace sheaf
