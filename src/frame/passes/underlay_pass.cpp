#include "frame/passes/queue_pass.hpp"

namespace sheaf {

/// Blends in the parts that lie below everything else that is see-through.
class UnderlayPass final : public QueuePass {
public:
    UnderlayPass() : QueuePass("shadow catchers", Queue::Underlay, Queue::Underlay) {}
};

template std::shared_ptr<IPass> makePass<UnderlayPass>();

} // namespace sheaf
