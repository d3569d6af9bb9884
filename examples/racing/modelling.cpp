#include "modelling.hpp"

#include "random.hpp"

#include <sheaf/geometry/primitives.hpp>
#include <sheaf/geometry/processing.hpp>

#include <glm/gtc/quaternion.hpp>

namespace racing {

sheaf::Transform turned(float radians, const glm::vec3& axis) {
    return sheaf::Pose{.rotation = glm::angleAxis(radians, axis)};
}

void MeshBuilder::quad(const std::array<glm::vec3, 4>& corners, const glm::vec3& color) {
    shape({.positions = {corners.begin(), corners.end()}, .indices = {0, 1, 2, 0, 2, 3}}, {}, color);
}

void MeshBuilder::shape(const sheaf::MeshData& shape, const sheaf::Transform& place, const glm::vec3& color) {
    const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
    for (const std::uint32_t index : shape.indices) mesh_.indices.push_back(first + index);
    for (const glm::vec3& position : shape.positions) {
        const glm::vec3 placed(place.apply(position));
        mesh_.positions.push_back(placed);
        mesh_.uvs[0].emplace_back(placed.x, placed.z);
        mesh_.colors.emplace_back(color, 1);
    }
}

void MeshBuilder::box(const glm::vec3& size, const sheaf::Transform& place, const glm::vec3& color) {
    shape(sheaf::makeBox(size), place, color);
}

sheaf::MeshPart MeshBuilder::part(std::shared_ptr<sheaf::Material> material) const {
    sheaf::MeshData mesh = mesh_;
    sheaf::weld(mesh);
    sheaf::generateNormals(mesh, 28);
    return {std::make_shared<sheaf::Mesh>(std::move(mesh)), std::move(material)};
}

std::shared_ptr<sheaf::Material> plainMaterial(float roughness) {
    auto material = std::make_shared<sheaf::Material>();
    material->set("roughness", roughness);
    return material;
}

std::shared_ptr<sheaf::Material> grainyMaterial(float roughness, float metres, float contrast) {
    constexpr int size = 256;
    Canvas grain(size);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::ivec2 pixel(x, y);
            const float darkness =
                0.6f * cellNoise(pixel) + 0.28f * cellNoise(pixel / 2) + 0.12f * cellNoise(pixel / 8);
            grain.setPixel(pixel, glm::vec3(1 - contrast * darkness));
        }
    }
    auto material = plainMaterial(roughness);
    material->setTexture("baseColorMap", {.image = grain.image(), .transform = glm::mat3x2(1 / metres)});
    return material;
}

void Canvas::setPixel(const glm::ivec2& pixel, const glm::vec3& color) {
    pixels_[pixel.y * size_ + pixel.x] = glm::u8vec4(glm::clamp(color, 0.f, 1.f) * 255.f, 255);
}

void Canvas::stroke(const glm::vec2& from, const glm::vec2& to, float radius, const glm::vec3& color) {
    const auto scale = static_cast<float>(size_);
    const glm::ivec2 low = glm::max(glm::ivec2((glm::min(from, to) - radius) * scale), 0);
    const glm::ivec2 high = glm::min(glm::ivec2((glm::max(from, to) + radius) * scale), size_ - 1);
    const glm::vec2 line = to - from;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::vec2 point = (glm::vec2(x, y) + 0.5f) / scale;
            const float share = glm::clamp(glm::dot(point - from, line) / glm::dot(line, line), 0.f, 1.f);
            if (glm::distance(point, from + share * line) < radius) setPixel({x, y}, color);
        }
    }
}

std::shared_ptr<sheaf::Image> Canvas::image() const {
    return std::make_shared<sheaf::Image>(sheaf::ImageFormat{size_, size_}, std::as_bytes(std::span(pixels_)));
}

} // namespace racing
