#include <sheaf/scene/camera.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {

Camera Camera::lookingAt(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens) {
    return {{Transform::lookingAt(eye, target), lens}};
}

Camera Camera::framing(const Bounds& bounds, const Framing& framing) {
    const double azimuth = glm::radians(framing.azimuthDegrees), elevation = glm::radians(framing.elevationDegrees);
    const glm::dvec3 right(std::cos(azimuth), 0, -std::sin(azimuth));
    const glm::dvec3 back(-right.z * std::cos(elevation), std::sin(elevation), right.x * std::cos(elevation));
    const glm::dmat3 axes(right, glm::cross(back, right), back);

    const glm::dvec3 size = bounds.size() == glm::dvec3(0) ? glm::dvec3(1) : bounds.size();
    const glm::dvec2 room = glm::dvec2(framing.aspect > 0 ? framing.aspect : 1, 1) * (1 - 2 * framing.margin);
    const double slope = std::tan(glm::radians(double{framing.lens.fovDegrees}) / 2), diagonal = glm::length(size);
    double halfHeight = 1e-3 * diagonal, distance = 0;
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3 corner = Bounds{-size / 2.0, size / 2.0}.corner(i) * axes;
        const double needed = std::max({std::abs(corner.x) / room.x, std::abs(corner.y) / room.y, 1e-3 * diagonal});
        halfHeight = std::max(halfHeight, needed);
        distance = std::max(distance, corner.z + needed / slope);
    }

    Lens lens = framing.lens;
    lens.fitsShorterSide = framing.aspect <= 0;
    if (lens.projection == Projection::Orthographic) {
        lens.height = 2 * halfHeight;
        distance = 2 * diagonal;
    }
    return {{Transform(axes, bounds.center() + back * distance), lens}};
}

} // namespace sheaf
