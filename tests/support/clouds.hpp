#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include <numeric>
#include <random>

namespace sheaf::test {

inline MeshData pointsAt(std::vector<glm::vec3> positions) {
    MeshData points{.positions = std::move(positions), .primitive = Primitive::Points};
    points.indices.resize(points.positions.size());
    std::iota(points.indices.begin(), points.indices.end(), 0U);
    return points;
}

/// Points all over a box around the origin, the same with every standard library. A box with no depth gives a sheet.
inline MeshData scatteredPoints(std::size_t count, const glm::vec3& halfSize, unsigned seed = 1) {
    std::minstd_rand random(seed);
    std::vector<glm::vec3> positions(count);
    for (glm::vec3& position : positions)
        for (float* number : {&position.x, &position.y, &position.z})
            *number = static_cast<float>(random()) * 0x1p-30f - 1;
    for (glm::vec3& position : positions) position *= halfSize;
    return pointsAt(std::move(positions));
}

} // namespace sheaf::test
