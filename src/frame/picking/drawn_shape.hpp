#pragma once

#include "batch/manager_access.hpp"
#include "resource/part_search.hpp"

#include <sheaf/frame/frustum.hpp>

namespace sheaf {

/// An instance's primitives where a camera draws them, but for what an effect displaces.
class DrawnShape {
public:
    DrawnShape(const ListedInstance& instance, const Frustum& camera);

    /// It poses the mesh, so look at the sphere first.
    [[nodiscard]] const PartSearch& primitives();

    /// From the mesh's coordinates to the world's axes, and then to relative to the camera.
    const glm::dmat3 basis;
    const glm::dvec3 offset;
    /// Of a sphere around it, in the mesh's coordinates.
    const glm::dvec3 center;
    const double radius;

private:
    const ListedInstance& instance_;
    std::optional<PartSearch> primitives_;
};

/// The part of a camera's view that the pixels from `first` to `last` see. Those count from the top left of a picture
/// of `size`.
[[nodiscard]] Frustum throughPixels(Frustum camera, const glm::ivec2& size, const glm::dvec2& first,
                                    const glm::dvec2& last);

} // namespace sheaf
