// A coupé that faces +Z, with its left side towards +X.
#pragma once

#include <sheaf/resource/geometry_object.hpp>

namespace racing {

constexpr float wheelRadius = 0.35f, tyreWidth = 0.3f;
/// The middle of the front left wheel. The others mirror it.
constexpr glm::vec3 wheelCenter(0.82f, wheelRadius, 1.32f);
constexpr float carHalfWidth = 0.95f;

sheaf::GeometryObject makeCarBody(const glm::vec3& color);
/// It turns about X.
sheaf::GeometryObject makeWheel();

} // namespace racing
