#include "loaders/assimp/map_coordinates.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>

namespace sheaf {
namespace {

template <class Vector>
auto largestComponent(const Vector& vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

/// Of `measure(i)` for about a thousand of the `i` below `count`. It passes over what is not finite.
template <class Measure>
double medianOf(std::size_t count, const Measure& measure) {
    std::vector<double> samples;
    for (std::size_t i = 0; i < count; i += count / 1000 + 1)
        if (const double sample = measure(i); std::isfinite(sample)) samples.push_back(sample);
    if (samples.empty()) return 0;
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, middle);
    return *middle;
}

/// From one float to the next, at that distance from zero.
float spacingAt(float distance) {
    return std::nextafter(distance, std::numeric_limits<float>::infinity()) - distance;
}

} // namespace

bool isFarOut(const glm::dvec3& point) {
    return largestComponent(point) > 1000;
}

glm::dvec3 mapOrigin(std::span<const glm::dvec3> points) {
    // Unlike the centre of their bounds, the median is not moved by a stray point at zero.
    glm::dvec3 middle(0);
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = std::round(medianOf(points.size(), [&](std::size_t i) { return points[i][axis]; }));
    const double spread = medianOf(points.size(), [&](std::size_t i) { return largestComponent(points[i] - middle); });
    return isFarOut(middle) && largestComponent(middle) > 16 * spread ? middle : glm::dvec3(0);
}

double preciseSpan(std::span<const glm::dvec3> points) {
    const auto toNext = [&](std::size_t i) {
        const double step = largestComponent(points[(i + 1) % points.size()] - points[i]);
        return step > 0 ? step : std::numeric_limits<double>::quiet_NaN();
    };
    // Rounding then moves a point by at most a thousandth of such a step.
    return std::max(std::round(medianOf(points.size(), toNext) * 32768), 4096.0);
}

void RoundingCheck::addFace(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners) {
    // Nearer than this, a face that is so small was meant to be.
    constexpr float leastDistance = 100'000;
    if (corners.size() < 2) return;
    ++faces_;
    const float distance = largestComponent(positions[corners[0]]);
    if (!(distance > leastDistance)) return;

    float longest = 0, shortest = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const float edge = largestComponent(positions[corners[i]] - positions[corners[(i + 1) % corners.size()]]);
        longest = std::max(longest, edge);
        shortest = std::min(shortest, edge);
    }
    if (!(longest < 8 * spacingAt(distance))) return;
    ++coarse_;
    hasCollapsed_ = hasCollapsed_ || shortest == 0;
    furthest_ = std::max(furthest_, distance);
}

void RoundingCheck::report(std::string_view meshName, LoadContext& context) const {
    if (coarse_ * 100 <= faces_) return;
    const std::string distance = concat(std::fixed, std::setprecision(0), furthest_);
    const std::string cause = concat(coarse_, " of the ", faces_, " faces of mesh \"", meshName,
                                     "\" are too small for their map coordinates: ", distance,
                                     " from the origin, Assimp rounds positions to steps of ", spacingAt(furthest_),
                                     "; move the model nearer to the origin, or export it as OBJ or PLY");
    if (hasCollapsed_ && coarse_ * 10 > faces_) fail(ErrorCode::Unsupported, cause);
    context.warn(cause);
}

} // namespace sheaf
