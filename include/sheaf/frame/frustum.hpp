#pragma once

#include <sheaf/batch/draw_list.hpp>
#include <sheaf/frame/render_settings.hpp>
#include <sheaf/frame/view.hpp>

namespace sheaf {

/// The volume that a camera or a light sees. Depth is reversed, 1 at the near plane and 0 at the far one, which spreads
/// the precision of floats evenly over distance.
struct SHEAF_API Frustum {
    /// The clip planes are the lens's; those that it leaves open cull nothing until `fitDepth`.
    [[nodiscard]] static Frustum of(const View& view, const RenderSettings& settings);

    /// For culling, with instances relative to `origin`. The planes are the four sides, the near and the far one.
    [[nodiscard]] Viewpoint viewpoint(const glm::dvec3& origin) const;
    /// The same within a frame, whose camera gives the origin, the layers and the levels of detail.
    [[nodiscard]] Viewpoint viewpoint(const View& camera, const RenderSettings& settings) const;
    /// Closes the open clip planes around depths from `nearest` to `farthest`.
    void fitDepth(double nearest, double farthest);

    /// From the world to the eye.
    [[nodiscard]] glm::dmat4 viewMatrix() const;
    /// Clip-space depth runs from 0 or from -1, to 1.
    [[nodiscard]] glm::dmat4 projection(bool zeroToOneDepth) const;
    /// What the depth buffer holds for a point this many metres ahead, in perspective.
    [[nodiscard]] double storedDepth(double depth) const;
    /// The `a, b, c, d` for which a stored depth `z` lies `(a z + b) / (c z + d)` metres ahead.
    [[nodiscard]] glm::dvec4 depthTerms() const;

    /// Compares every field.
    friend bool operator==(const Frustum&, const Frustum&) = default;

    glm::dvec3 position{0};    ///< Of the eye, in the world.
    glm::mat3 orientation{1};  ///< A rotation. The eye looks along its -Z axis.
    bool isPerspective = true; ///< Else orthographic.
    /// The bottom left corner of the picture: at depth 1 in perspective, and else in metres.
    glm::dvec2 low{-1};
    glm::dvec2 high{1};              ///< The opposite corner.
    std::optional<double> nearPlane; ///< In metres. None is open.
    std::optional<double> farPlane;  ///< In metres. None is open.
};

} // namespace sheaf
