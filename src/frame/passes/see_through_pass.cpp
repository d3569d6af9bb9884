#include "frame/passes/layer_blender.hpp"
#include "frame/passes/queue_pass.hpp"

namespace sheaf {

/// Draws glass from back to front.
class GlassPass final : public QueuePass {
public:
    GlassPass() : QueuePass("glass", Queue::Transmissive, Queue::Transmissive) {}
};

/// Draws blended parts. If the picture holds light, those that skip tone mapping have a pass of their own.
class SeeThroughPass final : public QueuePass {
public:
    SeeThroughPass() : QueuePass("see-through", Queue::Blended, Queue::Blended) {}

    void run(PassContext& context) override {
        const PartFilter filter{.without = context.storesLight ? PartKind::SkipsToneMapping : 0U};
        layers_.draw(context, goingOn(sceneAttachments(context)), filter);
    }

private:
    LayerBlender layers_;
};

template std::shared_ptr<IPass> makePass<GlassPass>();
template std::shared_ptr<IPass> makePass<SeeThroughPass>();

} // namespace sheaf
