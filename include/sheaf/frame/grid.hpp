#pragma once

#include <sheaf/core/math.hpp>

#include <array>

namespace sheaf {

/// Endless lines on a plane. Its colours are linear with straight alpha, and are shown as they are, whatever the
/// exposure and tone mapping.
struct Grid {
    bool enabled = false;      ///< Off by default.
    glm::dvec3 origin{0};      ///< Where its axes cross.
    glm::vec3 normal{0, 1, 0}; ///< Of its plane, and of any length.
    /// In metres between the finest lines. 0 follows the zoom, in powers of ten.
    double spacing = 0;
    /// In metres from the camera, at which it has faded away. 0 fades it towards the horizon, at any zoom.
    double fadeDistance = 0;
    float lineWidth = 1; ///< In pixels. The axes are twice as wide.
    /// Of every tenth line. Those between are fainter.
    glm::vec4 color{0.27f, 0.27f, 0.27f, 1};
    /// Of an axis that runs along the world's X, Y or Z. An alpha of 0 leaves a plain line.
    std::array<glm::vec4, 3> axisColors{{{0.8f, 0.07f, 0.07f, 1}, {0.12f, 0.5f, 0.05f, 1}, {0.05f, 0.22f, 0.9f, 1}}};
};

} // namespace sheaf
