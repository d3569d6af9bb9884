#include "frame/environment/cube_map.hpp"

#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sheaf {

CubeMap::CubeMap(int size, const Radiance& radiance) : CubeMap(size) {
    parallelFor(std::size_t{6} * size, [&](std::size_t row) {
        for (int x = 0; x < size; ++x)
            texels_[row * size + x] = {radiance(glm::normalize(pointAt(x, static_cast<int>(row)))), 1};
    });
}

glm::vec3 CubeMap::pointAt(int x, int row) const {
    const auto centered = [&](int i) { return static_cast<float>(2 * i + 1) / static_cast<float>(size_) - 1; };
    const float s = centered(x), t = centered(row % size_);
    const std::array<glm::vec3, 6> onFaces{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    return onFaces[row / size_];
}

CubeMap CubeMap::halved() const {
    CubeMap half(size_ / 2);
    for (int row = 0; row < 6 * half.size_; ++row) {
        for (int x = 0; x < half.size_; ++x) {
            const glm::vec4* block = &texels_[2 * (row * size_ + x)];
            half.texels_[row * half.size_ + x] = (block[0] + block[1] + block[size_] + block[size_ + 1]) / 4.f;
        }
    }
    return half;
}

glm::vec3 CubeMap::sample(const glm::vec3& direction) const {
    const auto [x, y, z] = std::array{direction.x, direction.y, direction.z};
    const glm::vec3 reach = glm::abs(direction);
    int index = 0;
    glm::vec2 place;
    if (reach.x >= std::max(reach.y, reach.z)) {
        index = x < 0 ? 1 : 0;
        place = {-z / x, -y / reach.x};
    } else if (reach.y >= reach.z) {
        index = y < 0 ? 3 : 2;
        place = {x / reach.y, z / y};
    } else {
        index = z < 0 ? 5 : 4;
        place = {x / z, -y / reach.z};
    }
    const auto size = static_cast<float>(size_);
    place = glm::clamp((place + 1.f) * (size / 2) - 0.5f, 0.f, size - 1.001f);
    const glm::ivec2 corner(place);
    const glm::vec2 weight = place - glm::vec2(corner);
    const glm::vec4* block = &texels_[(index * size_ + corner.y) * size_ + corner.x];
    return glm::mix(glm::mix(block[0], block[1], weight.x), glm::mix(block[size_], block[size_ + 1], weight.x),
                    weight.y);
}

std::vector<CubeMap::Patch> CubeMap::patches() const {
    std::vector<Patch> result;
    result.reserve(texels_.size());
    const float area = 4.f / static_cast<float>(size_ * size_);
    for (int row = 0; row < 6 * size_; ++row) {
        for (int x = 0; x < size_; ++x) {
            const glm::vec3 point = pointAt(x, row);
            const float distance = glm::length(point);
            result.push_back({point / distance, area / (distance * distance * distance), texels_[row * size_ + x]});
        }
    }
    return result;
}

} // namespace sheaf
