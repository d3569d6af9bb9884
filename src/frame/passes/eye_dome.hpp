#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Whether any points in view get eye-dome lighting.
[[nodiscard]] inline bool hasEyeDome(const FrameFacts& facts) {
    const RenderSettings& settings = facts.settings;
    return settings.pointClouds.eyeDome > 0 && settings.shading == Shading::Lit &&
           facts.visible.hasAny(Queue::Opaque, Queue::Masked, {.with = PartKind::IsUnlitPoints});
}

/// Draws the solid points that light does not change into `scene`, which has been begun, and shades them. It goes
/// before all other parts: whatever has depth by then is a point, sample for sample, so it needs no mask.
void drawEyeDomePoints(PassContext& context, const Attachments& scene, PartFilter filter, bool leavesHoles);

} // namespace sheaf
