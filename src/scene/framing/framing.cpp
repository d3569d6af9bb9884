#include <sheaf/scene/camera.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

// The part of Camera that fits something into the picture.
namespace sheaf {
namespace {

/// Half the width and height that are to be filled, as shares of half the picture's height.
glm::dvec2 roomOf(const Framing& framing) {
    return glm::dvec2(framing.aspect > 0 ? framing.aspect : 1, 1) * (1 - 2 * framing.margin);
}

/// Where across and up a camera at `depth` stands, so that `points` leave equal gaps at opposite edges.
glm::dvec2 balancedPlace(std::span<const glm::dvec3> points, const Bounds& box, double depth) {
    glm::dvec2 low(box.min), high(box.max);
    for (int step = 0; step < 48; ++step) {
        const glm::dvec2 middle = (low + high) / 2.0;
        Bounds seen;
        for (const glm::dvec3& point : points)
            seen.include(glm::dvec3((glm::dvec2(point) - middle) / (depth - point.z), 0));
        for (int side = 0; side < 2; ++side) (seen.center()[side] > 0 ? low : high)[side] = middle[side];
    }
    return (low + high) / 2.0;
}

/// The least depth from which a camera that may move across and up sees all `points` within `slopes`.
double nearestDepth(std::span<const glm::dvec3> points, const glm::dvec2& slopes) {
    // The planes through opposite edges of the picture each rest on a point, and meet at the camera.
    glm::dvec2 positive(std::numeric_limits<double>::lowest()), negative = positive;
    for (const glm::dvec3& point : points) {
        positive = glm::max(positive, point.z + glm::dvec2(point) / slopes);
        negative = glm::max(negative, point.z - glm::dvec2(point) / slopes);
    }
    return std::max(positive.x + negative.x, positive.y + negative.y) / 2;
}

} // namespace

glm::dmat3 Framing::axes() const {
    const double azimuth = glm::radians(azimuthDegrees), elevation = glm::radians(elevationDegrees);
    const glm::dvec3 right(std::cos(azimuth), 0, -std::sin(azimuth));
    const glm::dvec3 back(-right.z * std::cos(elevation), std::sin(elevation), right.x * std::cos(elevation));
    return {right, glm::cross(back, right), back};
}

glm::dvec2 Framing::slopes() const {
    return roomOf(*this) * std::tan(glm::radians(double{lens.fovDegrees}) / 2);
}

Camera Camera::framing(const Bounds& bounds, const Framing& framing) {
    std::array<glm::dvec3, 8> corners{};
    for (int i = 0; i < 8 && !bounds.empty(); ++i) corners[i] = bounds.corner(i);
    Framing centered = framing;
    centered.center = framing.center.value_or(bounds.center());
    return around(corners, centered);
}

Camera Camera::around(std::span<const glm::dvec3> points, const Framing& framing) {
    // All is worked out along the camera's axes, and near the origin.
    const glm::dmat3 axes = framing.axes();
    const glm::dvec3 origin = framing.center.value_or(points.empty() ? glm::dvec3(0) : points.front());
    std::vector<glm::dvec3> local;
    Bounds box;
    for (const glm::dvec3& point : points) box.include(local.emplace_back((point - origin) * axes));
    if (box.size() == glm::dvec3(0)) {
        const Bounds metreCube{box.center() * glm::transpose(axes) - 0.5, box.center() * glm::transpose(axes) + 0.5};
        for (int i = 0; i < 8; ++i) box.include(local.emplace_back(metreCube.corner(i) * axes));
    }

    const bool isFlat = framing.lens.projection == Projection::Orthographic;
    const double diagonal = glm::length(box.size()), least = 1e-3 * diagonal;
    const double slope = std::tan(glm::radians(double{framing.lens.fovDegrees}) / 2);
    glm::dvec2 place(0);
    if (!framing.center) {
        const double depth = std::max(nearestDepth(local, framing.slopes()), box.max.z + least / slope);
        place = isFlat ? glm::dvec2(box.center()) : balancedPlace(local, box, depth);
    }

    double halfHeight = least, depth = box.max.z;
    for (const glm::dvec3& point : local) {
        const glm::dvec2 needs = glm::abs(glm::dvec2(point) - place) / roomOf(framing);
        const double needed = std::max({needs.x, needs.y, least});
        halfHeight = std::max(halfHeight, needed);
        depth = std::max(depth, point.z + needed / slope);
    }

    Lens lens = framing.lens;
    lens.fitsShorterSide = framing.aspect <= 0;
    if (isFlat) {
        lens.height = 2 * halfHeight;
        depth = box.center().z + 2 * diagonal;
    }
    return {{Transform(axes, origin + axes * glm::dvec3(place, depth)), lens}};
}

} // namespace sheaf
