#include <sheaf/frame/view.hpp>

#include <cmath>

namespace sheaf {

Window View::windowFor(double aspect) const {
    if (window) return *window;
    double halfHeight = lens.projection == Projection::Perspective ? std::tan(glm::radians(double{lens.fovDegrees}) / 2)
                                                                   : lens.height / 2;
    if (lens.fitsShorterSide && aspect < 1) halfHeight /= aspect;
    const glm::dvec2 corner(halfHeight * aspect, halfHeight);
    return {-corner, corner};
}

glm::mat3 View::orientation() const {
    return Transform::lookingAt(glm::dvec3(0), -transform.basis[2], transform.basis[1]).basis;
}

} // namespace sheaf
