#pragma once

#include "geometry/solids.hpp"

namespace sheaf {

/// A piece of the border of a flat region, which lies on its left.
struct BorderSegment {
    glm::dvec2 from, to;
    /// As in `Solid::Triangle`.
    std::uint32_t swatch = 0;
};

/// Takes a solid's positions to a plane's coordinates: X and Y lie in it, and Z is the height above it.
struct PlaneCoordinates {
    glm::dmat3 axes{1};
    /// Subtracted from Z.
    double level = 0;
};

/// The closed loops in which a plane meets a solid. It keeps its memory from one use to the next.
class CrossSection {
public:
    /// `posed` replaces the solid's positions, unless it is empty. A vertex in the plane counts as above it.
    void cut(const Solid& solid, std::span<const glm::vec3> posed, const PlaneCoordinates& plane);
    /// Takes away the side of a line where `line.x * x + line.y * y + line.z` is positive, and closes the loops again.
    void trim(const glm::dvec3& line);

    /// In no order.
    [[nodiscard]] std::span<const BorderSegment> border() const { return border_; }

private:
    /// Where a loop leaves or enters the side that stays.
    struct Crossing {
        double along;
        glm::dvec2 point;
        bool leaves;
        std::uint32_t swatch;
    };

    void cutTriangle(const Solid::Triangle& triangle, std::span<const glm::vec3> positions,
                     const PlaneCoordinates& plane);

    std::vector<BorderSegment> border_;
    std::vector<Crossing> crossings_;
};

} // namespace sheaf
