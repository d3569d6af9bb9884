#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Draws the depth, normals and motion of the solid parts, once for all the passes that read any of them.
class Prepass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "prepass"; }

    void declare(PassPlan& plan) const override {
        plan.creates(FrameTexture::prepassDepth, {TextureFormat::Depth32Float});
        plan.creates(FrameTexture::prepassNormals, {TextureFormat::Rgb10Alpha2});
        plan.creates(FrameTexture::prepassMotion, {TextureFormat::Rg32UInt});
    }

    void run(PassContext& context) override {
        const bool needsMotion = context.isNeeded(FrameTexture::prepassMotion);
        const bool needsMoreThanDepth = needsMotion || context.isNeeded(FrameTexture::prepassNormals);
        Attachments attachments{
            .depth = context.output(FrameTexture::prepassDepth), .clearColor = glm::vec4(0), .clearDepth = 0};
        if (needsMoreThanDepth) attachments.colors[0] = context.output(FrameTexture::prepassNormals);
        if (needsMotion) {
            attachments.colors[1] = context.output(FrameTexture::prepassMotion);
            context.trackMotion();
        }
        context.begin(attachments);
        drawQueues(context, needsMoreThanDepth ? DrawPass::Kind::Prepass : DrawPass::Kind::Shape, Queue::Opaque,
                   Queue::Masked);
    }
};

template std::shared_ptr<IPass> makePass<Prepass>();

} // namespace sheaf
