#pragma once

#include "frame/overlay/screen_quad.hpp"

#include <sheaf/frame/pass.hpp>
#include <sheaf/resource/label.hpp>

namespace sheaf {

/// A label that may show in a frame.
struct LabelInView {
    const Label* label = nullptr;
    const PlacedDrawable* placed = nullptr;
    /// Metres along the view axis to its farthest corner, so that one on the ground is under those that stand on it.
    double depth = 0;
    /// In ems. A pinned label's is in pixels, with its origin at the point.
    QuadPlane plane;
};

/// Fills `labels` in the order of drawing: those in the world and then the pinned ones, each from the back.
void findLabelsInView(const FrameFacts& facts, std::vector<LabelInView>& labels);

/// From a pinned label's point to its anchor, in the frame's pixels.
[[nodiscard]] inline glm::vec2 offsetOfPin(const Label& label, const RenderSettings& settings) {
    return label.pin().offset * glm::vec2(1, -1) * settings.pixelRatio;
}

} // namespace sheaf
