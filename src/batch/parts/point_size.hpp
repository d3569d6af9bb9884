#pragma once

namespace sheaf {

class GpuMaterial;

/// The diameter of a material's points, which is the larger of these two. sheaf/points/place.glsl works it out.
struct PointSize {
    float pixels = 2, meters = 0;

    [[nodiscard]] static PointSize of(const GpuMaterial& material);
};

} // namespace sheaf
