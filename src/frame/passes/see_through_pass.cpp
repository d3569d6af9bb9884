#include "frame/passes/queue_pass.hpp"

namespace sheaf {

/// Draws glass and then blended parts, each from back to front.
class SeeThroughPass final : public QueuePass {
public:
    SeeThroughPass() : QueuePass("see-through", Queue::Transmissive, Queue::Blended) {}
};

template std::shared_ptr<IPass> makePass<SeeThroughPass>();

} // namespace sheaf
