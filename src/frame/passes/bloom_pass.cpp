#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Blurs the picture with a sharp core and a wide skirt, to the same total brightness.
class BloomPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "bloom"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.bloom == 0) return;
        plan.reads(FrameTexture::color);
        if (plan.has(BuiltinTexture::excessLight)) plan.reads(BuiltinTexture::excessLight);
        plan.creates(BuiltinTexture::bloom, {plan.shapeOf(FrameTexture::color).format, (plan.size + 1) / 2});
    }

    void run(PassContext& context) override {
        constexpr std::string_view file = "sheaf/screen/bloom.frag";
        std::array<PassTexture, 16> levels{context.output(BuiltinTexture::bloom)};
        context.fill(levels[0], {file, context.hasInput(BuiltinTexture::excessLight) ? "#define EXCESS_LIGHT\n" : ""},
                     {{"source", context.input(FrameTexture::color)}});

        // The pyramid ends at a fixed size, so the glow covers the same share of any picture.
        constexpr int smallestSide = 16;
        std::size_t last = 0;
        for (glm::ivec2 size = levels[0].shape.size; std::min(size.x, size.y) >= smallestSide; ++last) {
            size = (size + 1) / 2;
            levels[last + 1] = context.scratch({levels[0].shape.format, size});
            context.fill(levels[last + 1], {file}, {{"source", levels[last]}});
        }
        for (; last > 0; --last)
            context.fill(levels[last - 1], {file, "#define UPWARDS\n"}, {{"source", levels[last]}, {"weight", 0.7}},
                         BlendMode::Alpha);
    }
};

template std::shared_ptr<IPass> makePass<BloomPass>();

} // namespace sheaf
