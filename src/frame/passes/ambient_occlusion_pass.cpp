#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/overview.hpp"

namespace sheaf {

/// Finds how open each pixel is to the environment, from the depth of what is solid.
class AmbientOcclusionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "ambient occlusion"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.ambientOcclusion.strength == 0 || plan.settings.environment.intensity == 0) return;
        if (plan.choices.indirectLight) return;
        plan.reads(FrameTexture::prepassDepth);
        plan.creates(openness, {sceneSamples(plan) > 1 ? TextureFormat::Rgba8 : TextureFormat::R8});
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        const AmbientOcclusion& settings = context.settings.ambientOcclusion;
        const PassTexture depth = context.input(FrameTexture::prepassDepth);
        const PassTexture first = context.scratch({TextureFormat::Rgba8}),
                          second = context.scratch({TextureFormat::Rgba8});
        // In a tile, the samples and the blur must each stay within their share of the margin.
        keepForTiles(context, depth);
        const std::optional<PassTexture> overview = keptFromOverview(context);
        const int reachInTile = context.whole.margin * 2 / 5;
        if (overview) {
            context.setUniform({"overviewDepth", *overview});
            context.setUniform({"reachInTile", reachInTile});
        }
        context.fill(first, {"sheaf/screen/ambient_occlusion.frag", overview ? "#define HAS_OVERVIEW\n" : ""},
                     {{"source", depth}, {"radius", settings.radius > 0 ? settings.radius : -usualRadius}});

        context.setUniform({"depth", depth});
        const auto blur = [&](const PassTexture& from, const PassTexture& to, const glm::ivec2& stride,
                              float strength) {
            context.fill(to, {"sheaf/screen/ambient_occlusion_blur.frag"},
                         {{"source", from}, {"stride", stride}, {"strength", strength}});
        };
        const bool sharesPixels = sceneSamples(context) > 1;
        const PassTexture smooth = sharesPixels ? first : context.output(openness);
        const int longStride = std::max(std::min(context.whole.size.y / 80, overview ? reachInTile / 3 : INT32_MAX), 2);
        blur(first, second, {1, 0}, 0);
        blur(second, first, {0, 1}, 0);
        blur(first, second, {longStride, 0}, 0);
        blur(second, smooth, {0, longStride}, settings.strength);
        context.defineForShading("AMBIENT_OCCLUSION");
        if (!sharesPixels) return;

        context.fill(context.output(openness), {"sheaf/screen/ambient_occlusion_edges.frag"}, {{"source", smooth}});
        context.defineForShading("OCCLUSION_AT_EDGES");
    }

private:
    static constexpr TextureName openness{"ambientOcclusion"};
    /// As a share of the picture's height. It reaches from the floor to the top of a table that fills the picture.
    static constexpr float usualRadius = 0.45f;
};

template std::shared_ptr<IPass> makePass<AmbientOcclusionPass>();

} // namespace sheaf
