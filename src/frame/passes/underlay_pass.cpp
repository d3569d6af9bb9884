#include "frame/lighting/ground_shadow.hpp"
#include "frame/passes/queue_pass.hpp"

namespace sheaf {

/// Blends in the parts that lie below everything else that is see-through, which are the shadow catchers.
class UnderlayPass final : public QueuePass {
public:
    UnderlayPass() : QueuePass("shadow catchers", Queue::Underlay, Queue::Underlay) {}

    void run(PassContext& context) override {
        const RenderSettings& settings = context.settings;
        const bool isLitFromAround = settings.shading == Shading::Lit && settings.environment.intensity > 0;
        // Traced light knows better how open the ground is.
        if (isLitFromAround && settings.shadows.enabled && !context.choices.indirectLight)
            context.viewState<GroundShadow>().provide(context);
        else
            context.setUniform({"groundShadowPlace", glm::vec3(0)});
        QueuePass::run(context);
    }
};

template std::shared_ptr<IPass> makePass<UnderlayPass>();

} // namespace sheaf
