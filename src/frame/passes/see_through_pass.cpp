#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Draws glass and then blended parts, each from back to front.
class SeeThroughPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "see-through"; }

    void declare(PassPlan& plan) const override {
        if (!plan.visible.hasAny(Queue::Transmissive, Queue::Blended)) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
        drawsVisibleParts(plan);
    }

    void run(PassContext& context) override {
        beginOnScene(context);
        drawQueues(context, DrawPass::Kind::Color, Queue::Transmissive, Queue::Blended);
    }
};

template std::shared_ptr<IPass> makePass<SeeThroughPass>();

} // namespace sheaf
