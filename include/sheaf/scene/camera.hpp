#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/frame/view.hpp>

#include <optional>
#include <span>

namespace sheaf {

/// The side from which `Camera::framing` looks, and through what.
struct SHEAF_API Framing {
    /// About +Y: 0 looks from +Z, and 90 from +X.
    double azimuthDegrees = 35;
    /// Above the horizon.
    double elevationDegrees = 22;
    /// An orthographic lens gets its height from the bounds.
    Lens lens;
    /// The picture's width over its height, for the closest fit. 0 fits a picture of any shape.
    double aspect = 0;
    /// The share of the picture that stays free at each edge.
    double margin = 0.04;
    /// A point that stays in the middle of the picture, as the axis of a turntable must.
    std::optional<glm::dvec3> center;

    /// The directions to the right, up and back of a camera on this side.
    [[nodiscard]] glm::dmat3 axes() const;
    /// How far across and up the margin lies, one metre in front of a perspective camera.
    [[nodiscard]] glm::dvec2 slopes() const;
};

/// A pinhole camera as OpenCV describes it: in pixels, with (0, 0) at the centre of the top left one.
struct Intrinsics {
    double fx = 0;  ///< The focal length across, in pixels.
    double fy = 0;  ///< The focal length down, in pixels.
    double cx = 0;  ///< The column of the principal point.
    double cy = 0;  ///< The row of the principal point.
    int width = 0;  ///< Of the picture that these are for.
    int height = 0; ///< Of the same picture.
};

/// A half line.
struct Ray {
    glm::dvec3 origin{0};           ///< In the world.
    glm::dvec3 direction{0, 0, -1}; ///< Of any length.
};

/// Where a point of the world lies in a picture.
struct ProjectedPoint {
    /// (0, 0) is the centre of the top left pixel. It may lie outside the picture.
    glm::dvec2 pixel{0};
    double depth = 0; ///< Metres along the view axis.
};

/// A view, with handy ways to place one.
struct SHEAF_API Camera : View {
    /// With +Y up.
    [[nodiscard]] static Camera lookingAt(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens = {});
    /// Looks at the centre of `bounds`, from as close as shows all of it.
    [[nodiscard]] static Camera framing(const Bounds& bounds, const Framing& framing = {});
    /// Shows all `points` from as close as it can, with equal gaps at opposite edges. `Subject` finds those of a scene.
    [[nodiscard]] static Camera around(std::span<const glm::dvec3> points, const Framing& framing = {});
    /// `worldToCamera` is OpenCV's `[R | t]`, whose camera has X right, Y down and Z ahead.
    [[nodiscard]] static Camera fromOpenCv(const Intrinsics& intrinsics, const glm::dmat4& worldToCamera);

    /// The arguments of `fromOpenCv`, for a picture of this size. An orthographic `fx` is in pixels per metre.
    [[nodiscard]] Intrinsics intrinsics(const glm::ivec2& size) const;
    /// `[R, t]` for a camera with X right, Y down and Z ahead.
    [[nodiscard]] glm::dmat4 worldToOpenCv() const;
    /// Through a place in a picture of this size, where (0, 0) is the centre of the top left pixel.
    [[nodiscard]] Ray ray(const glm::dvec2& pixel, const glm::ivec2& size) const;
    /// The inverse of `ray`. None for a point that is not in front of the camera.
    [[nodiscard]] std::optional<ProjectedPoint> project(const glm::dvec3& point, const glm::ivec2& size) const;
};

} // namespace sheaf
