#pragma once

#include <sheaf/scene/camera.hpp>

namespace sheaf {

/// Moves a camera from mouse and key input that you hand it; it knows no window system. A `drag` is how far the pointer
/// went right and down, in heights of the picture, or in its shorter sides if the lens `fitsShorterSide`.
class SHEAF_API CameraController {
public:
    /// Starts from `camera`, turning about a point `distance` ahead of it.
    explicit CameraController(const View& camera = {}, double distance = 1);
    /// Starts from a view of all of `bounds`, turning about its centre.
    explicit CameraController(const Bounds& bounds, const Framing& framing = {});

    /// Goes around the target, so that the model turns with the pointer.
    void orbit(const glm::dvec2& drag);
    /// Slides, so that the target stays under the pointer.
    void pan(const glm::dvec2& drag);
    /// Each step of a wheel goes 15% of the way to the target.
    void zoom(double steps);
    /// Turns the head, for flying.
    void look(const glm::dvec2& drag);
    /// Moves by metres to the right, up and forward.
    void fly(const glm::dvec3& move);

    /// As it stands now.
    [[nodiscard]] Camera camera() const;
    /// The point that it orbits.
    [[nodiscard]] const glm::dvec3& target() const { return target_; }
    /// In metres, to the target.
    [[nodiscard]] double distance() const { return distance_; }

private:
    [[nodiscard]] glm::dmat3 axes() const;

    Lens lens_;
    glm::dvec3 target_;
    double distance_;
    /// In radians, as in `Framing`.
    double azimuth_, elevation_;
};

} // namespace sheaf
