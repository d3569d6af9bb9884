#include "frame/passes/solid_drawer.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Starts the colour and the depth, with the solid parts.
class OpaquePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "opaque"; }

    void declare(PassPlan& plan) const override {
        const Capabilities& device = plan.renderer.capabilities();
        const TextureFormat format = sceneFormat(device, plan.storesLight);
        const bool isFloat = format == TextureFormat::Rgba16Float;
        const int samples = sceneSamples(plan);
        plan.creates(FrameTexture::color, {.format = format,
                                           .samples = samples,
                                           .readableSamples = isFloat && samples > 1 && device.readableSamples});
        plan.creates(FrameTexture::depth, {.format = TextureFormat::Depth32Float, .samples = samples});
        if (readsHostDepth(plan)) plan.reads(BuiltinTexture::hostDepth);
        drawsVisibleParts(plan);
    }

    void run(PassContext& context) override {
        // A plain background is not light, so it waits for the tone mapping if there is any to come.
        const bool startsWithBackground = !context.storesLight && !readsHostDepth(context);
        Attachments attachments = sceneAttachments(context);
        attachments.clearColor = startsWithBackground ? storedColor(context.settings.background) : glm::vec4(0);
        attachments.clearDepth = 0;
        if (SolidDrawer::readsDepth(context)) attachments.storeDepth = Contents::Keep;
        context.begin(attachments);
        if (readsHostDepth(context)) copyHostDepth(context);
        solids_.leavesHoles = leavesHoles(context);
        solids_.draw(context, attachments, {});
    }

private:
    SolidDrawer solids_;
};

template std::shared_ptr<IPass> makePass<OpaquePass>();

} // namespace sheaf
