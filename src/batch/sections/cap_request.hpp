#pragma once

#include "batch/programs/shader_blocks.hpp"

namespace sheaf {

/// The caps that a frame wants.
struct CapRequest {
    /// Each has a unit normal towards the side that is cut away, and is positive there.
    std::array<glm::dvec4, maxSectionPlanes> planes{};
    std::size_t planeCount = 0;
    /// In pixels. 0 is no outline.
    float outlineWidth = 0;
    glm::vec3 outlineColor{0};
    /// As in `Viewpoint`.
    bool waitsForShaders = true;

    friend bool operator==(const CapRequest&, const CapRequest&) = default;
};

} // namespace sheaf
