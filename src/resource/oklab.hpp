#pragma once

#include <sheaf/core/math.hpp>

#include <glm/matrix.hpp>

#include <cmath>

// Björn Ottosson's Oklab, in which equal steps look about equal: lightness from 0 to 1, green to red, and blue to
// yellow.
namespace sheaf {

/// Both are written by rows. The cones' responses are the cubes of what the second takes.
constexpr glm::mat3 linearToCones(0.4122214708f, 0.5363325363f, 0.0514459929f, //
                                  0.2119034982f, 0.6806995451f, 0.1073969566f, //
                                  0.0883024619f, 0.2817188376f, 0.6299787005f);
constexpr glm::mat3 coneRootsToOklab(0.2104542553f, 0.7936177850f, -0.0040720468f, //
                                     1.9779984951f, -2.4285922050f, 0.4505937099f, //
                                     0.0259040371f, 0.7827717662f, -0.8086757660f);

[[nodiscard]] inline glm::vec3 toOklab(const glm::vec3& linear) {
    const glm::vec3 cones = linear * linearToCones;
    return glm::vec3(std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)) * coneRootsToOklab;
}

/// A colour that no screen can show has channels outside 0 to 1.
[[nodiscard]] inline glm::vec3 fromOklab(const glm::vec3& color) {
    const glm::vec3 roots = color * glm::inverse(coneRootsToOklab);
    return roots * roots * roots * glm::inverse(linearToCones);
}

} // namespace sheaf
