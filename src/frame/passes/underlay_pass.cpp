#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Blends in the parts that lie below everything else that is see-through.
class UnderlayPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "shadow catchers"; }

    void declare(PassPlan& plan) const override {
        if (!plan.visible.has(Queue::Underlay)) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
        drawsVisibleParts(plan);
    }

    void run(PassContext& context) override {
        beginOnScene(context);
        drawQueues(context, DrawPass::Kind::Color, Queue::Underlay, Queue::Underlay);
    }
};

template std::shared_ptr<IPass> makePass<UnderlayPass>();

} // namespace sheaf
