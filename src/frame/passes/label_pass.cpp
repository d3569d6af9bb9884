#include "frame/overlay/label_placement.hpp"
#include "frame/overlay/point_probes.hpp"
#include "frame/overlay/quad_batch.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

/// Draws labels on the finished picture, so that their colours are exact and nothing blurs them. The scene's depth has
/// another size or other samples by then, so their shaders test it themselves.
class LabelPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "labels"; }

    void declare(PassPlan& plan) const override {
        const Needs needs = needsOf(plan);
        if (needs == Needs::Nothing) return;
        plan.changes(FrameTexture::color);
        if (needs == Needs::Color) return;
        plan.reads(depthOf(plan));
        if (readsHostDepth(plan)) plan.reads(BuiltinTexture::hostDepth);
        // For the colour of fog.
        if (plan.has(meteredExposure)) plan.reads(meteredExposure);
    }

    void run(PassContext& context) override {
        QuadBatch& batch = QuadBatch::start(context);
        auto& probes = context.viewState<PointProbes>();
        probes.clear();
        findLabelsInView(context, labels_);
        for (const LabelInView& inView : labels_) {
            const Label& label = *inView.label;
            if (label.kind() == Label::Kind::Pinned) {
                addPinned(context, inView, probes, batch);
            } else {
                batch.setLook(inView.placed->tint, {QuadHiding::byPixel});
                batch.addText({label.glyphs(), label.box(), label.style()}, inView.plane);
            }
        }
        if (context.hasInput(depthOf(context))) setDepthUniforms(context, probes);
        batch.draw(context, definesFor(context));
    }

private:
    /// Each includes those before it.
    enum class Needs { Nothing, Color, DepthAtPoints, DepthAtPixels };

    /// By all labels, in view or not, so that turning the camera never brings a new shader.
    static Needs needsOf(const FrameFacts& facts) {
        Needs needs = Needs::Nothing;
        facts.forEachDrawable<Label>([&](const Label& label, const PlacedDrawable&) {
            const Needs ofPin = label.pin().hidesWithPoint ? Needs::DepthAtPoints : Needs::Color;
            needs = std::max(needs, label.kind() == Label::Kind::Pinned ? ofPin : Needs::DepthAtPixels);
        });
        return needs;
    }

    /// A picture that shows an average has not drawn the scene, and its depth alone is far cheaper.
    static TextureName depthOf(const FrameFacts& facts) {
        return facts.step.average == RefinementStep::Average::Shows ? FrameTexture::prepassDepth : FrameTexture::depth;
    }

    std::string_view definesFor(const PassContext& context) {
        defines_.clear();
        defines_.add("LABELS");
        if (context.hasInput(BuiltinTexture::hostDepth)) defines_.add("HOST_DEPTH");
        if (needsOf(context) != Needs::DepthAtPixels) return defines_.text();

        defines_.add("IN_WORLD");
        // The scene's own macros tell of fog, the tone curve and section planes.
        defines_.append(context.scenePass(DrawPass::Kind::Color).defines);
        if (context.hasInput(meteredExposure)) defines_.add("AUTO_EXPOSURE");
        if (context.settings.outputs.color == ColorOutput::Linear) defines_.add("LINEAR_OUTPUT");
        return defines_.text();
    }

    static void setDepthUniforms(PassContext& context, PointProbes& probes) {
        const PassTexture depth = context.input(depthOf(context));
        context.setUniform({"probeDepth", probes.draw(context).value_or(depth)});
        context.setUniform({"sceneDepth", depth});
        context.setUniform({"depthTexelsInAPixel", context.settings.supersampling});
        context.setUniform({"nearPlane", *context.camera.nearPlane});
    }

    static void addPinned(const FrameFacts& facts, const LabelInView& inView, PointProbes& probes, QuadBatch& batch) {
        const Label& label = *inView.label;
        const TextStyle& style = label.style();
        const float ratio = facts.settings.pixelRatio, em = style.size * ratio;
        const glm::vec2 point = inView.plane.origin, anchor = point + offsetOfPin(label, facts.settings);
        const bool canBeHidden = label.pin().hidesWithPoint;
        batch.setLook(inView.placed->tint, canBeHidden ? probes.hidingWith(facts, point, inView.depth) : QuadHiding());

        if (const float width = label.pin().leaderWidth * ratio; width > 0) {
            // It ends at the nearest place on the plate, whose corners are round.
            const glm::vec2 low = anchor + (label.box().low - style.plate.padding) * em;
            const glm::vec2 high = anchor + (label.box().high + style.plate.padding) * em;
            const glm::vec2 inset = glm::min(glm::vec2(style.plate.cornerRadius * em), (high - low) / 2.f);
            const glm::vec2 inner = glm::min(glm::max(point, low + inset), high - inset);
            const float length = glm::distance(inner, point);
            if (length > inset.y)
                batch.addLine(std::array{point, glm::mix(inner, point, inset.y / length)}, {style.color, width});
            batch.addLine(std::array{point}, {style.color, 4 * width});
        }
        batch.addText({label.glyphs(), label.box(), style}, anchor, em);
    }

    std::vector<LabelInView> labels_;
    Defines defines_;
};

template std::shared_ptr<IPass> makePass<LabelPass>();

} // namespace sheaf
