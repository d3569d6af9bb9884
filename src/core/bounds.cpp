#include <sheaf/core/bounds.hpp>

namespace sheaf {

Bounds Bounds::transformed(const Transform& transform) const {
    if (empty()) return {};
    const glm::dvec3 middle = transform.apply(center()), half = size() / 2.0;
    glm::dvec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(transform.basis[axis])) * half[axis];
    return {middle - reach, middle + reach};
}

} // namespace sheaf
