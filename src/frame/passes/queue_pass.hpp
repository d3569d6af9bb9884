#pragma once

#include "frame/passes/builtin_pass.hpp"

namespace sheaf {

/// Draws what the camera sees of the queues from `first` to `last`, on top of the scene so far.
class QueuePass : public IPass {
public:
    QueuePass(std::string_view name, Queue first, Queue last) : name_(name), first_(first), last_(last) {}

    [[nodiscard]] std::string_view name() const override { return name_; }

    void declare(PassPlan& plan) const override {
        if (!plan.visible.hasAny(first_, last_)) return;
        plan.changes(FrameTexture::color);
        plan.changes(FrameTexture::depth);
        drawsVisibleParts(plan);
    }

    void run(PassContext& context) override {
        context.begin(sceneAttachments(context));
        drawQueues(context, DrawPass::Kind::Color, first_, last_);
    }

private:
    std::string_view name_;
    Queue first_, last_;
};

} // namespace sheaf
