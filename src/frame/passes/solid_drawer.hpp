#pragma once

#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/defines.hpp"

namespace sheaf {

/// Draws the colour of the solid parts that the camera sees: by their draw order, with smooth cut-outs and whole lines.
class SolidDrawer {
public:
    /// Whether the depth must be kept, for lines or eye-dome lighting.
    [[nodiscard]] static bool readsDepth(const FrameFacts& facts);
    /// `attachments` must have been begun.
    void draw(PassContext& context, const Attachments& attachments, PartFilter filter);

    /// As in `DrawPass`.
    bool leavesHoles = false;

private:
    void drawOneOrder(PassContext& context, const Attachments& attachments, const PartFilter& filter);
    void drawCutOuts(PassContext& context, const PartFilter& filter);
    void drawLines(PassContext& context, Attachments attachments, const PartFilter& filter);
    [[nodiscard]] DrawPass colorPass(const PassContext& context, Queue first, Queue last,
                                     const PartFilter& filter) const;

    Defines defines_;
};

} // namespace sheaf
