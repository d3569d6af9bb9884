#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/overview.hpp"

namespace sheaf {

/// Copies the picture so far, with mipmaps for rough glass to blur it by.
class RefractionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "refraction"; }

    void declare(PassPlan& plan) const override {
        if (!plan.visible.has(Queue::Transmissive) || plan.choices.refraction) return;
        TextureShape shape{.format = plan.shapeOf(FrameTexture::color).format, .mipmaps = true};
        if (plan.whole.overview == WholePicture::Overview::WasDrawn) {
            plan.reads(FrameTexture::color);
            shape.size = sizeOfHalf(plan) * glm::ivec2(2, 1);
        } else {
            plan.readsSamples(FrameTexture::color);
        }
        if (plan.has(BuiltinTexture::exactBelow)) plan.reads(BuiltinTexture::exactBelow);
        plan.creates(opaqueScene, shape);
        plan.feedsShading();
    }

    void run(PassContext& context) override {
        const PassTexture copy = context.output(opaqueScene);
        if (context.whole.overview == WholePicture::Overview::WasDrawn)
            joinWithOverview(context, copy);
        else
            context.copy(pictureWithoutHoles(context), copy);
        context.renderer.generateMipmaps({copy.texture});
        keepForTiles(context, copy);
    }

private:
    /// A tile is moved onto a grid of this many pixels, so that its mipmaps average the same ones as its neighbours'
    /// do.
    static int gridOf(const FrameFacts& facts) { return 1 << facts.whole.overviewHalvings; }

    /// With room for the tile or the overview, and a size that halves evenly.
    static glm::ivec2 sizeOfHalf(const FrameFacts& facts) {
        const int halvings = facts.whole.overviewHalvings, evenHalvings = std::max(halvings, 6);
        const glm::ivec2 needed = glm::max(facts.size + gridOf(facts), halved(facts.whole.size, halvings));
        return halved(needed, evenHalvings) << evenHalvings;
    }

    /// Glass may show what lies outside its tile, and lit shaders have no sampler to spare for the overview.
    static void joinWithOverview(PassContext& context, const PassTexture& both) {
        const PassTexture tile = pictureWithoutHoles(context), overview = keptFromOverview(context).value_or(tile);
        const int halfWidth = sizeOfHalf(context).x;
        const glm::ivec2 shift = context.whole.corner % gridOf(context);
        context.fill(both, {"sheaf/screen/glass_in_tiles.frag"},
                     {{"source", tile}, {"shift", shift}, {"overview", overview}, {"halfWidth", halfWidth}});
        context.feedShading({"glassTile", glm::vec3(shift, context.whole.margin)});
        context.feedShading({"glassOverview", glm::vec3(overview.shape.size, context.whole.overviewHalvings)});
        context.defineForShading("GLASS_IN_TILES");
    }

    static constexpr TextureName opaqueScene{"opaqueScene"};
};

template std::shared_ptr<IPass> makePass<RefractionPass>();

} // namespace sheaf
