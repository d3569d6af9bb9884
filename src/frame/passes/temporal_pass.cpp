#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <glm/matrix.hpp>

namespace sheaf {

/// Anti-aliases by blending each frame, which samples another point of every pixel, into those before.
///
/// One step finds where each pixel's surface was in the last frame. The next blends, and judges for itself what motion
/// cannot tell: a shadow that moves, or a material that changes. Their shaders are in shaders/temporal.
class TemporalPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "temporal AA"; }

    void declare(PassPlan& plan) const override {
        if (plan.choices.antiAliasing != AntiAliasing::Temporal || plan.finishes) return;
        const TextureShape color = plan.shapeOf(FrameTexture::color);
        plan.reads(FrameTexture::color);
        plan.reads(FrameTexture::prepassDepth);
        plan.reads(FrameTexture::prepassMotion);
        if (readsHostDepth(plan)) plan.reads(BuiltinTexture::hostDepth);
        if (plan.has(meteredExposure)) plan.reads(meteredExposure);
        // Later passes may draw on the colour, so the history is a texture of its own.
        plan.creates(FrameTexture::color, color);
        plan.keeps(BuiltinTexture::smoothedColor, color);
        plan.keeps(tracks, {TextureFormat::Rgba32UInt});
        plan.keeps(memory, {isFloat(color) ? TextureFormat::Rgba16Float : TextureFormat::Rgba8});
        if (keepsExcess(plan, color)) plan.keeps(BuiltinTexture::excessLight, color);
    }

    void run(PassContext& context) override {
        context.setUniform({"source", context.input(FrameTexture::color)});
        const std::optional<PassTexture> history = context.previous(BuiltinTexture::smoothedColor);
        context.setUniform({"lastColor", history.value_or(context.input(FrameTexture::color))});
        follow(context);
        blend(context);
        context.endJitter();
    }

private:
    static constexpr TextureName tracks{"sheafTemporalTracks"}, memory{"sheafTemporalMemory"};

    static bool isFloat(const TextureShape& color) { return color.format == TextureFormat::Rgba16Float; }
    static bool isToneMappedLater(const FrameFacts& facts) {
        return facts.storesLight && facts.settings.outputs.color == ColorOutput::Srgb;
    }
    static bool keepsExcess(const FrameFacts& facts, const TextureShape& color) {
        return facts.settings.bloom > 0 && isFloat(color) && isToneMappedLater(facts);
    }

    /// The most frames that a pixel's history may stand for.
    static int mostFrames(const FrameFacts& facts, const TextureShape& color) {
        // Smaller steps than this would be lost in bytes.
        if (!isFloat(color)) return facts.stillFrames == 0 ? 16 : 32;
        // What comes to rest forgets most of the time when it moved.
        return facts.stillFrames == 1 ? 16 : 64;
    }

    /// Gives the shader what was kept under `name` as `uniform`, and defines `macro` if there is any.
    void offerLast(PassContext& context, TextureName name, std::string_view uniform, std::string_view macro) {
        const std::optional<PassTexture> last = context.previous(name);
        if (!last) return;
        context.setUniform({uniform, *last});
        defines_.add(macro);
    }

    /// Draws the depth and the motion of what the prepass leaves out, however faint.
    void drawSeeThrough(PassContext& context) {
        const PassTexture depth = context.scratch({TextureFormat::Depth32Float}),
                          motion = context.scratch({TextureFormat::Rg32UInt});
        context.begin({.colors = {context.scratch({TextureFormat::Rgb10Alpha2}), motion},
                       .depth = depth,
                       .clearColor = glm::vec4(0),
                       .clearDepth = 0});
        DrawPass pass = context.scenePass(DrawPass::Kind::Prepass);
        defines_.clear();
        defines_.append(pass.defines);
        defines_.append("#define LEAST_ALPHA 0.01\n");
        pass.defines = defines_.text();
        pass.firstQueue = Queue::Underlay;
        context.drawScene(pass);
        context.setUniform({"seeThroughDepth", depth});
        context.setUniform({"seeThroughMotion", motion});
    }

    void follow(PassContext& context) {
        const bool hasSeeThrough = context.visible.hasAny(Queue::Underlay, Queue::Blended);
        if (hasSeeThrough) drawSeeThrough(context);
        defines_.clear();
        if (hasSeeThrough) defines_.add("SEE_THROUGH");
        if (readsHostDepth(context)) defines_.add("HOST_DEPTH");
        offerLast(context, tracks, "lastTracks", "HAS_LAST_TRACKS");

        const PassTexture verdicts = context.scratch({TextureFormat::Rgba8}),
                          motion = context.scratch({TextureFormat::Rg32UInt});
        context.begin({.colors = {verdicts, context.output(tracks), motion}, .loadColor = Contents::Discard});
        const DrawPass scene = context.scenePass(DrawPass::Kind::Prepass);
        const glm::mat4 toLastFrame =
            scene.previousViewProjection ? *scene.previousViewProjection * glm::inverse(scene.view) : scene.projection;
        context.drawScreen(
            {"sheaf/temporal/follow.frag", defines_.text()},
            {{"toLastFrame", toLastFrame}, {"showsSky", context.settings.background.kind == Background::Kind::Sky}});
        context.setUniform({"verdicts", verdicts});
        context.setUniform({"followedMotion", motion});
    }

    void blend(PassContext& context) {
        const PassTexture color = context.output(FrameTexture::color);
        Attachments attachments{
            .colors = {color, context.output(BuiltinTexture::smoothedColor), context.output(memory)},
            .loadColor = Contents::Discard};
        defines_.clear();
        defines_.append(toneCurveDefine(context.settings));
        if (context.hasInput(meteredExposure)) defines_.add("AUTO_EXPOSURE");
        if (isToneMappedLater(context)) defines_.add("TONE_MAPPED_LATER");
        offerLast(context, BuiltinTexture::smoothedColor, "lastColor", "HAS_HISTORY");
        offerLast(context, memory, "lastMemory", "HAS_MEMORY");
        if (keepsExcess(context, color.shape)) {
            attachments.colors[3] = context.output(BuiltinTexture::excessLight);
            defines_.add("EXCESS_LIGHT");
            offerLast(context, BuiltinTexture::excessLight, "lastExcess", "HAS_LAST_EXCESS");
        }
        context.begin(attachments);
        context.drawScreen({"sheaf/temporal/blend.frag", defines_.text()},
                           {{"jitter", context.jitter},
                            {"mostFrames", mostFrames(context, color.shape)},
                            {"isStill", context.stillFrames > 0},
                            {"isSettled", context.step.isRefined}});
    }

    Defines defines_;
};

template std::shared_ptr<IPass> makePass<TemporalPass>();

} // namespace sheaf
