#pragma once

#include <sheaf/batch/instance.hpp>
#include <sheaf/frame/capture.hpp>
#include <sheaf/frame/render_settings.hpp>
#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

/// What sheaf/passes/data.frag writes to its first surface.
struct IdentityTexel {
    Identity identity;
    float depth;
};

/// Where a finished frame lies on the device. What it does not have is left empty.
struct FrameResult {
    [[nodiscard]] Image readImage(IRenderer& renderer) const;
    [[nodiscard]] PendingCapture startRead(IRenderer& renderer) const;
    void present(IRenderer& renderer, const Destination& destination) const;

    glm::ivec2 size{0};
    Outputs outputs;
    bool isOpaque = true;
    TargetId color, identity, normals, motion;
    TextureId colorTexture, depthForHost;
};

} // namespace sheaf
