#pragma once

#include "frame/render_surface.hpp"

#include <sheaf/frame/capture.hpp>
#include <sheaf/frame/render_settings.hpp>

namespace sheaf {

/// The surfaces that hold a finished frame.
struct FrameResult {
    const RenderSurface* color = nullptr;
    const RenderSurface* data = nullptr;
    Outputs outputs;
    bool isOpaque = true;

    [[nodiscard]] Image readImage(IRenderer& renderer) const;
    [[nodiscard]] PendingCapture startRead(IRenderer& renderer) const;
};

} // namespace sheaf
