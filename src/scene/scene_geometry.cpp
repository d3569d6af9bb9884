#include "scene/shown_geometry.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

// The part of Scene that measures what is shown, and casts rays at it.
namespace sheaf {
namespace {

bool reaches(const Ray& ray, const Bounds& box, double limit) {
    double enter = 0, leave = limit;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - ray.origin[axis], high = box.max[axis] - ray.origin[axis];
        if (ray.direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enter = std::max(enter, std::min(low / ray.direction[axis], high / ray.direction[axis]));
        leave = std::min(leave, std::max(low / ray.direction[axis], high / ray.direction[axis]));
    }
    return enter <= leave * (1 + 1e-9);
}

/// Where a ray meets a triangle.
struct Crossing {
    /// In lengths of the ray's direction.
    double distance;
    glm::dvec3 weights;
    /// Of the front, and of any length.
    glm::dvec3 normal;
};

// Each edge is tested by the same product from both of its triangles, so no ray slips between them.
std::optional<Crossing> cross(const Ray& ray, const std::array<glm::dvec3, 3>& triangle) {
    const glm::dvec3 a = triangle[0] - ray.origin, b = triangle[1] - ray.origin, c = triangle[2] - ray.origin;
    const glm::dvec3 sides = ray.direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    const double total = sides.x + sides.y + sides.z;
    if (total == 0 || std::min({sides.x * total, sides.y * total, sides.z * total}) < 0) return std::nullopt;
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    return Crossing{glm::dot(a, normal) / glm::dot(ray.direction, normal), sides / total, normal};
}

/// The nearest crossing before `limit` of a side that is drawn. Its normal is the vertices' if `smooth`, and faces the
/// ray.
std::optional<Crossing> cross(const Ray& ray, const MeshPart& part, std::span<const glm::vec3> positions, bool smooth,
                              double limit) {
    const std::span<const std::uint32_t> indices = part.indices();
    const std::vector<glm::vec3>& normals = part.mesh->data().normals;
    const bool bothSides = part.material && part.material->doubleSided();
    std::optional<Crossing> nearest;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::uint32_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
        auto found = cross(ray, {positions[a], positions[b], positions[c]});
        if (!found || !(found->distance >= 0 && found->distance < limit)) continue;
        const bool isBack = glm::dot(found->normal, ray.direction) > 0;
        if (isBack && !bothSides) continue;
        if (smooth && !normals.empty()) found->normal = glm::dmat3(normals[a], normals[b], normals[c]) * found->weights;
        if (isBack) found->normal = -found->normal;
        limit = found->distance;
        nearest = found;
    }
    return nearest;
}

} // namespace

Bounds Scene::bounds(NodeId root) const {
    Bounds all;
    std::unordered_map<const GeometryObject*, Bounds> known;
    forEachShown(*state_, state_->slotOrRoot(root), [&](auto slot, const GeometryObject& geometry, const auto& world) {
        const auto measure = [&] { return PosedVertices(*state_, slot, world).bounds(geometry); };
        if (state_->details[slot].deformer) return all.include(measure().transformed(world));
        const auto [entry, isNew] = known.try_emplace(&geometry);
        if (isNew) entry->second = measure();
        all.include(entry->second.transformed(world));
    });
    return all;
}

Bounds Scene::localBounds(NodeId node) const {
    const GeometryObject* geometry = state_->geometryAt(state_->slotOf(node));
    return geometry ? PosedVertices(*state_, node.index, state_->world(node.index)).bounds(*geometry) : Bounds();
}

std::size_t Scene::triangleCount(NodeId root) const {
    std::size_t count = 0;
    forEachShown(*state_, state_->slotOrRoot(root), [&](auto, const GeometryObject& geometry, const auto&) {
        for (const MeshPart& part : geometry.parts) count += part.triangleCount();
    });
    return count;
}

std::optional<Hit> Scene::raycast(const Ray& ray, NodeId root) const {
    if (!std::isnormal(glm::length(ray.direction)) || !std::isfinite(glm::length(ray.origin)))
        fail(ErrorCode::InvalidArgument, "a ray needs a finite origin and a direction");
    const glm::dvec3 direction = glm::normalize(ray.direction);
    std::optional<Hit> hit;
    double limit = std::numeric_limits<double>::max();
    forEachShown(*state_, state_->slotOrRoot(root), [&](auto slot, const GeometryObject& geometry, const auto& world) {
        const glm::dmat3 toLocal = glm::inverse(glm::dmat3(world.basis));
        const Ray local{toLocal * (ray.origin - world.translation), toLocal * direction};
        PosedVertices vertices(*state_, slot, world);
        for (std::uint32_t index = 0; index < geometry.parts.size(); ++index) {
            const MeshPart& part = geometry.parts[index];
            const bool bends = vertices.bends(part);
            if (part.triangleCount() == 0 || (!bends && !reaches(local, part.mesh->bounds(), limit))) continue;
            if (const auto found = cross(local, part, vertices.of(part), !bends, limit)) {
                limit = found->distance;
                hit = {state_->idAt(slot), index, ray.origin + direction * limit,
                       glm::normalize(found->normal * toLocal), limit};
            }
        }
    });
    return hit;
}

} // namespace sheaf
