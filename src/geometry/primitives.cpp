#include <sheaf/geometry/primitives.hpp>

#include "core/text.hpp"

#include <sheaf/core/transform.hpp>

#include <cmath>
#include <numbers>
#include <span>

namespace sheaf {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

void addVertex(MeshData& mesh, const glm::vec3& position, const glm::vec3& normal, const glm::vec3& tangent,
               const glm::vec2& uv) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.tangents.emplace_back(tangent, 1);
    mesh.uvs[0].push_back(uv);
}

std::uint32_t vertexCount(const MeshData& mesh) {
    return static_cast<std::uint32_t>(mesh.positions.size());
}

/// The directions of U, V and the normal.
glm::mat3 axesFacing(const glm::vec3& normal) {
    return Transform::lookingAt(normal, glm::dvec3(0)).basis;
}

void addRectangle(MeshData& mesh, const PlaneShape& shape) {
    const glm::mat3 axes = axesFacing(shape.normal);
    const std::uint32_t first = vertexCount(mesh);
    for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)})
        addVertex(mesh, axes * glm::vec3((corner - 0.5f) * shape.size, shape.distance), axes[2], axes[0],
                  corner * shape.tiling);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

/// The horizontal direction at `step` of `segments` around the Y axis, from -Z. The last is exactly the first.
glm::vec3 outwards(int step, int segments) {
    if (segments < 3) fail(ErrorCode::InvalidArgument, "a round shape needs at least 3 segments, not ", segments);
    const float angle = 2 * pi * static_cast<float>(step % segments) / static_cast<float>(segments);
    return {-std::sin(angle), 0, -std::cos(angle)};
}

/// A point of an outline, as distance from the Y axis and height.
struct ProfilePoint {
    glm::vec2 place, normal;
};

/// Turns an outline, given from the bottom up, about the Y axis.
void addTurned(MeshData& mesh, std::span<const ProfilePoint> profile, int segments) {
    const glm::vec3 up(0, 1, 0);
    const glm::vec2 last(segments, profile.size() - 1);
    const auto width = static_cast<std::uint32_t>(segments + 1);
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const auto& [place, normal] = profile[row];
        for (int step = 0; step <= std::max(segments, 0); ++step) {
            const glm::vec3 out = outwards(step, segments);
            const std::uint32_t index = vertexCount(mesh);
            addVertex(mesh, out * place.x + up * place.y, out * normal.x + up * normal.y, glm::cross(up, out),
                      glm::vec2(step, row) / last);
            if (row == 0 || step == 0) continue;
            if (profile[row - 1].place.x > 0)
                mesh.indices.insert(mesh.indices.end(), {index - width - 1, index - width, index});
            if (place.x > 0) mesh.indices.insert(mesh.indices.end(), {index - width - 1, index, index - 1});
        }
    }
}

/// A disc that faces up if `side` is 1 and down if it is -1.
void addCap(MeshData& mesh, float radius, float height, float side, int segments) {
    const glm::mat3 axes = axesFacing({0, side, 0});
    const std::uint32_t first = vertexCount(mesh);
    for (int step = 0; step < segments; ++step) {
        const glm::vec3 out = outwards(side > 0 ? step : segments - step, segments);
        addVertex(mesh, out * radius + glm::vec3(0, side * height / 2, 0), axes[2], axes[0],
                  glm::vec2(out * axes) / 2.f + 0.5f);
        if (step >= 2) mesh.indices.insert(mesh.indices.end(), {first, first + step - 1, first + step});
    }
}

} // namespace

MeshData makePlane(const PlaneShape& shape) {
    if (!(glm::length(shape.normal) > 0)) fail(ErrorCode::InvalidArgument, "a plane needs a normal");
    MeshData mesh;
    addRectangle(mesh, shape);
    return mesh;
}

MeshData makeBox(const glm::vec3& size) {
    MeshData mesh;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        const glm::vec3 extent = glm::abs(size * axesFacing(normal));
        addRectangle(mesh, {normal, extent.z / 2, extent});
    }
    return mesh;
}

MeshData makeSphere(float radius, int segments) {
    const int rings = std::max(segments / 2, 2);
    std::vector<ProfilePoint> profile;
    for (int ring = 0; ring <= rings; ++ring) {
        const float angle = pi * static_cast<float>(ring) / static_cast<float>(rings);
        const glm::vec2 normal(ring % rings == 0 ? 0 : std::sin(angle), -std::cos(angle));
        profile.push_back({normal * radius, normal});
    }
    MeshData mesh;
    addTurned(mesh, profile, segments);
    return mesh;
}

MeshData makeCylinder(float radius, float height, int segments) {
    MeshData mesh;
    addTurned(mesh, std::array<ProfilePoint, 2>{{{{radius, -height / 2}, {1, 0}}, {{radius, height / 2}, {1, 0}}}},
              segments);
    for (const float side : {-1.f, 1.f}) addCap(mesh, radius, height, side, segments);
    return mesh;
}

MeshData makeCone(float radius, float height, int segments) {
    const glm::vec2 normal = glm::normalize(glm::vec2(height, radius));
    MeshData mesh;
    addTurned(mesh, std::array<ProfilePoint, 2>{{{{radius, -height / 2}, normal}, {{0, height / 2}, normal}}},
              segments);
    addCap(mesh, radius, height, -1, segments);
    return mesh;
}

} // namespace sheaf
