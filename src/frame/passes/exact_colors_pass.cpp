#include "frame/passes/layer_blender.hpp"
#include "frame/passes/solid_drawer.hpp"

namespace sheaf {

/// Draws the parts that skip tone mapping, in frames whose picture holds light until then. Tone mapping takes in two
/// layers of screen colours: the solid parts, which show through the holes that they have left in the light, and on top
/// of everything the blended ones.
class ExactColorsPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "exact colours"; }

    void declare(PassPlan& plan) const override {
        if (!plan.storesLight || !plan.visible.hasAny(Queue::Opaque, Queue::Blended, exact)) return;
        const TextureShape shape{pictureFormat(plan.settings)};
        if (hasSolids(plan) && leavesHoles(plan)) plan.creates(BuiltinTexture::exactBelow, shape);
        if (hasBlended(plan) || (hasSolids(plan) && !leavesHoles(plan)))
            plan.creates(BuiltinTexture::exactAbove, shape);
        if (readsHostDepth(plan)) plan.reads(BuiltinTexture::hostDepth);
        drawsVisibleParts(plan);
    }

    void run(PassContext& context) override {
        // No later pass averages these layers, so they hold still, and have samples of their own.
        context.jitter = {};
        const bool hasHoles = hasSolids(context) && leavesHoles(context);
        context.storesLight = false;
        if (hasHoles) drawBelow(context);
        if (hasBlended(context) || (hasSolids(context) && !hasHoles)) drawAbove(context, !hasHoles);
    }

private:
    static constexpr PartFilter exact{.with = PartKind::SkipsToneMapping};

    static bool hasSolids(const FrameFacts& facts) { return facts.visible.hasAny(Queue::Opaque, Queue::Masked, exact); }
    static bool hasBlended(const FrameFacts& facts) {
        return facts.visible.hasAny(Queue::Blended, Queue::Blended, exact);
    }

    static Attachments beginLayer(PassContext& context) {
        const AntiAliasing method = context.choices.antiAliasing;
        const bool isSmooth = method != AntiAliasing::None && method != AntiAliasing::Fxaa;
        const int samples = isSmooth ? samplesFor(context.renderer.capabilities(), pictureFormat(context.settings)) : 1;
        const Attachments layer{.colors = {context.scratch({pictureFormat(context.settings), {}, samples})},
                                .depth = context.scratch({TextureFormat::Depth32Float, {}, samples}),
                                .clearColor = glm::vec4(0),
                                .clearDepth = 0};
        context.begin(layer);
        return goingOn(layer);
    }

    /// The holes say where other parts hide these.
    void drawBelow(PassContext& context) {
        const Attachments layer = beginLayer(context);
        solids_.draw(context, layer, exact);
        context.copy(layer.colors[0], context.output(BuiltinTexture::exactBelow));
    }

    void drawAbove(PassContext& context, bool withSolids) {
        const Attachments layer = beginLayer(context);
        if (readsHostDepth(context)) copyHostDepth(context);
        DrawPass hiders = context.scenePass(DrawPass::Kind::Shape);
        hiders.lastQueue = Queue::Masked;
        hiders.filter.without = withSolids ? exact.with : 0;
        hiders.writeColor = glm::bvec4(false);
        context.drawScene(hiders);
        if (withSolids) solids_.draw(context, layer, exact);
        layers_.draw(context, layer, exact);
        context.copy(layer.colors[0], context.output(BuiltinTexture::exactAbove));
    }

    SolidDrawer solids_;
    LayerBlender layers_;
};

template std::shared_ptr<IPass> makePass<ExactColorsPass>();

} // namespace sheaf
