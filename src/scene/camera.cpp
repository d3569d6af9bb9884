#include <sheaf/scene/camera.hpp>

#include "core/text.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// Between Sheaf's camera axes and OpenCV's, either way.
constexpr glm::dmat3 flipYZ(1, 0, 0, 0, -1, 0, 0, 0, -1);

} // namespace

Camera Camera::lookingAt(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens) {
    return {{Transform::lookingAt(eye, target), lens}};
}

Camera Camera::fromOpenCv(const Intrinsics& intrinsics, const glm::dmat4& worldToCamera) {
    const auto& [fx, fy, cx, cy, width, height] = intrinsics;
    if (!(fx > 0 && fy > 0 && width > 0 && height > 0))
        fail(ErrorCode::InvalidArgument, "intrinsics need focal lengths, a width and a height above 0");
    const glm::dvec3 lastRow(worldToCamera[0].w, worldToCamera[1].w, worldToCamera[2].w);
    if (!(glm::length(lastRow) < 1e-6))
        fail(ErrorCode::InvalidArgument, "the last row of a camera's pose must be 0, 0, 0, 1; it may be transposed");
    const glm::dmat3 rotation(worldToCamera), toWorld = glm::inverse(rotation),
                                              error = glm::transpose(rotation) * rotation - glm::dmat3(1);
    const double skew = glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]);
    if (!(skew < 0.01) || glm::determinant(rotation) < 0)
        fail(ErrorCode::InvalidArgument,
             "a camera's pose must be a rotation and a translation, with no scale or mirror");
    return {
        {.transform = {toWorld * flipYZ, -(toWorld * glm::dvec3(worldToCamera[3]))},
         .window = Window{{(-0.5 - cx) / fx, (cy + 0.5 - height) / fy}, {(width - 0.5 - cx) / fx, (cy + 0.5) / fy}}}};
}

Intrinsics Camera::intrinsics(const glm::ivec2& size) const {
    if (size.x < 1 || size.y < 1)
        fail(ErrorCode::InvalidArgument, "a picture cannot be ", size.x, 'x', size.y, " pixels");
    const auto [low, high] = windowFor(static_cast<double>(size.x) / size.y);
    const glm::dvec2 focal = glm::dvec2(size) / (high - low);
    return {focal.x, focal.y, -low.x * focal.x - 0.5, high.y * focal.y - 0.5, size.x, size.y};
}

glm::dmat4 Camera::worldToOpenCv() const {
    const glm::dmat3 rotation = flipYZ * glm::transpose(glm::dmat3(orientation()));
    glm::dmat4 matrix(rotation);
    matrix[3] = {-(rotation * transform.translation), 1};
    return matrix;
}

Ray Camera::ray(const glm::dvec2& pixel, const glm::ivec2& size) const {
    const Intrinsics pinhole = intrinsics(size);
    const glm::dmat3 axes(orientation());
    const glm::dvec3 across =
        axes * glm::dvec3((pixel.x - pinhole.cx) / pinhole.fx, (pinhole.cy - pixel.y) / pinhole.fy, 0);
    if (lens.projection == Projection::Orthographic) return {transform.translation + across, -axes[2]};
    return {transform.translation, glm::normalize(across - axes[2])};
}

std::optional<ProjectedPoint> Camera::project(const glm::dvec3& point, const glm::ivec2& size) const {
    const Intrinsics pinhole = intrinsics(size);
    // The axes are rounded to floats, so their transpose would not quite undo what `ray` does.
    const glm::dvec3 inView = glm::inverse(glm::dmat3(orientation())) * (point - transform.translation);
    if (!std::isfinite(inView.x + inView.y + inView.z))
        fail(ErrorCode::InvalidArgument, "projecting needs a finite point and a finite camera");
    const double depth = -inView.z;
    if (depth <= 0) return std::nullopt;
    const glm::dvec2 across = glm::dvec2(inView) / (lens.projection == Projection::Perspective ? depth : 1);
    return ProjectedPoint{{pinhole.cx + across.x * pinhole.fx, pinhole.cy - across.y * pinhole.fy}, depth};
}

} // namespace sheaf
