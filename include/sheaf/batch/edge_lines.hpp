#pragma once

#include <sheaf/gpu/commands.hpp>

#include <span>

namespace sheaf {

/// What `MeshRenderManager::drawEdges` draws. You need it only for passes of your own; else see `EdgeSettings`.
struct EdgeLines {
    /// The scene's reversed depths, with one sample and the viewport's size. They decide which lines are hidden.
    SampledTexture depth;
    /// How many pixels those may lie from where the full detail would be, as with multisampling and levels of detail.
    float depthError = 0;
    float width = 1;          ///< In pixels, before `DrawPass::pixelScale`.
    float creaseDegrees = 30; ///< As in `EdgeSettings`.
    bool silhouettes = true;  ///< As in `EdgeSettings`.
    float hiddenOpacity = 0;  ///< As in `EdgeSettings`.
    /// As `frame.sectionPlanes` has them. Each gets a line where it meets a surface.
    std::span<const glm::vec4> sectionPlanes;
};

} // namespace sheaf
