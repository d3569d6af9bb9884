#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/overview.hpp"

namespace sheaf {

/// Smears the picture along the motion of each pixel.
class MotionBlurPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "motion blur"; }

    void declare(PassPlan& plan) const override {
        if (plan.settings.motionBlur == 0) return;
        plan.reads(FrameTexture::color);
        plan.creates(FrameTexture::color, plan.shapeOf(FrameTexture::color));
        // Glass, and blended parts that are dense enough, smear with their own motion, which this pass adds.
        for (const TextureName prepass :
             {FrameTexture::prepassDepth, FrameTexture::prepassNormals, FrameTexture::prepassMotion})
            plan.changes(prepass);
    }

    void run(PassContext& context) override {
        const PassTexture depth = context.output(FrameTexture::prepassDepth),
                          motion = context.output(FrameTexture::prepassMotion);
        if (context.visible.hasAny(Queue::Transmissive, Queue::Blended)) {
            context.begin({.colors = {context.output(FrameTexture::prepassNormals), motion}, .depth = depth});
            drawQueues(context, DrawPass::Kind::Prepass, Queue::Transmissive, Queue::Blended);
        }

        const int tileSize = longestSmear(context.whole.size.y);
        context.setUniform({FrameTexture::prepassDepth.text, depth});
        context.setUniform({FrameTexture::prepassMotion.text, motion});
        context.setUniform({"shutter", context.settings.motionBlur});
        context.setUniform({"tileSize", tileSize});
        // The grid is that of the whole picture, so a frame that is part of one may start inside a square.
        context.setUniform({"gridShift", context.whole.corner % tileSize});
        const glm::ivec2 covered = context.size + (context.frame.tile ? tileSize : 0);
        const PassTexture tiles = context.scratch({TextureFormat::Rgba8, (covered + tileSize - 1) / tileSize});
        context.fill(tiles, {"sheaf/screen/motion_tiles.frag"});
        context.fill(context.output(FrameTexture::color), {"sheaf/screen/motion_blur.frag"},
                     {{"tiles", tiles}, {"source", context.input(FrameTexture::color)}});
    }
};

template std::shared_ptr<IPass> makePass<MotionBlurPass>();

} // namespace sheaf
