#pragma once

#include <sheaf/core/math.hpp>

#include <functional>
#include <span>
#include <vector>

namespace sheaf {

/// The device keeps environments in half floats, which end near 65,000.
constexpr float brightestTexel = 60000;

/// Radiance in every direction, on the six faces of a cube in OpenGL's layout.
class CubeMap {
public:
    using Radiance = std::function<glm::vec3(const glm::vec3& direction)>;

    /// Evaluates `radiance` at the centre of each texel, on several threads.
    CubeMap(int size, const Radiance& radiance);

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] std::span<const glm::vec4> face(int index) const {
        return std::span(texels_).subspan(std::size_t(index) * size_ * size_, std::size_t(size_) * size_);
    }
    /// Half the size, each texel the average of four.
    [[nodiscard]] CubeMap halved() const;
    /// Bilinear within a face. `direction` may have any length.
    [[nodiscard]] glm::vec3 sample(const glm::vec3& direction) const;

    /// One texel, seen from the centre.
    struct Patch {
        glm::vec3 direction;
        float solidAngle;
        glm::vec3 radiance;
    };
    [[nodiscard]] std::vector<Patch> patches() const;

private:
    explicit CubeMap(int size) : size_(size), texels_(std::size_t{6} * size * size) {}
    /// The centre of a texel on the cube from -1 to 1. Rows count on through the faces.
    [[nodiscard]] glm::vec3 pointAt(int x, int row) const;

    int size_;
    std::vector<glm::vec4> texels_;
};

} // namespace sheaf
