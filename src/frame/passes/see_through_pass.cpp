#include "frame/passes/queue_pass.hpp"

namespace sheaf {

/// Draws glass from back to front.
class GlassPass final : public QueuePass {
public:
    GlassPass() : QueuePass("glass", Queue::Transmissive, Queue::Transmissive) {}
};

/// Draws blended parts from back to front.
class SeeThroughPass final : public QueuePass {
public:
    SeeThroughPass() : QueuePass("see-through", Queue::Blended, Queue::Blended) {}
};

template std::shared_ptr<IPass> makePass<GlassPass>();
template std::shared_ptr<IPass> makePass<SeeThroughPass>();

} // namespace sheaf
