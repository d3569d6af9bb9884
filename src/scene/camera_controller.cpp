#include <sheaf/scene/camera_controller.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheaf {

CameraController::CameraController(const View& camera, double distance) : lens_(camera.lens), distance_(distance) {
    const glm::dmat3 axes(camera.orientation());
    target_ = camera.transform.translation - axes[2] * distance;
    azimuth_ = std::atan2(-axes[0].z, axes[0].x);
    elevation_ = std::asin(std::clamp(axes[2].y, -1.0, 1.0));
}

CameraController::CameraController(const Bounds& bounds, const Framing& framing)
    : CameraController(Camera::framing(bounds, framing),
                       glm::distance(Camera::framing(bounds, framing).transform.translation, bounds.center())) {
    target_ = bounds.center();
}

glm::dmat3 CameraController::axes() const {
    return Framing{glm::degrees(azimuth_), glm::degrees(elevation_)}.axes();
}

void CameraController::orbit(const glm::dvec2& drag) {
    constexpr double pi = std::numbers::pi;
    azimuth_ -= pi * drag.x;
    elevation_ = std::clamp(elevation_ + pi * drag.y, -pi / 2, pi / 2);
}

void CameraController::pan(const glm::dvec2& drag) {
    const Window window = camera().windowFor(1);
    const double height =
        (window.high.y - window.low.y) * (lens_.projection == Projection::Perspective ? distance_ : 1);
    fly(glm::dvec3(-drag.x, drag.y, 0) * height);
}

void CameraController::zoom(double steps) {
    const double factor = std::clamp(distance_ * std::pow(0.85, steps), 1e-9, 1e12) / distance_;
    distance_ *= factor;
    lens_.height *= factor;
}

void CameraController::look(const glm::dvec2& drag) {
    const glm::dvec3 eye = camera().transform.translation;
    orbit(drag * double{lens_.fovDegrees} / 90.0);
    target_ = eye - axes()[2] * distance_;
}

void CameraController::fly(const glm::dvec3& move) {
    target_ += axes() * glm::dvec3(move.x, move.y, -move.z);
}

Camera CameraController::camera() const {
    return {{Transform(axes(), target_ + axes()[2] * distance_), lens_}};
}

} // namespace sheaf
