// The few tools that all the meshes, images and materials are made with.
#pragma once

#include <sheaf/core/transform.hpp>
#include <sheaf/resource/geometry_object.hpp>

namespace racing {

constexpr float pi = 3.14159265f;
constexpr glm::vec3 xAxis(1, 0, 0), yAxis(0, 1, 0), zAxis(0, 0, 1);

/// The world's layers. Decals choose their surfaces by them, and the mirror what it shows.
constexpr std::uint32_t sceneryLayer = 1, carLayer = 2, nameLayer = 4;

/// Anticlockwise, seen from the tip of `axis`.
sheaf::Transform turned(float radians, const glm::vec3& axis);

/// Gathers coloured faces into one mesh.
class MeshBuilder {
public:
    /// Its front is the side from which the corners run anticlockwise.
    void quad(const std::array<glm::vec3, 4>& corners, const glm::vec3& color);
    void shape(const sheaf::MeshData& shape, const sheaf::Transform& place, const glm::vec3& color);
    void box(const glm::vec3& size, const sheaf::Transform& place, const glm::vec3& color);

    /// Faces that nearly lie in one plane are shaded as one. Images are laid on from above, one to a metre.
    [[nodiscard]] sheaf::MeshPart part(std::shared_ptr<sheaf::Material> material) const;

private:
    sheaf::MeshData mesh_;
};

/// White, so that vertex colours show as they are.
std::shared_ptr<sheaf::Material> plainMaterial(float roughness);
/// The same with a grain, as of asphalt or grass, which repeats after `metres`. `contrast` is from 0 to 1.
std::shared_ptr<sheaf::Material> grainyMaterial(float roughness, float metres, float contrast);

/// A square image to paint on, clear at first. Places run from 0 to 1 from the top left, and colours are sRGB.
class Canvas {
public:
    explicit Canvas(int size) : size_(size), pixels_(static_cast<std::size_t>(size) * size, glm::u8vec4(0)) {}

    void setPixel(const glm::ivec2& pixel, const glm::vec3& color);
    /// A line with round ends.
    void stroke(const glm::vec2& from, const glm::vec2& to, float radius, const glm::vec3& color);
    [[nodiscard]] std::shared_ptr<sheaf::Image> image() const;

private:
    int size_;
    std::vector<glm::u8vec4> pixels_;
};

} // namespace racing
