#include "geometry/ray_tests.hpp"
#include "resource/part_search.hpp"
#include "scene/node_index.hpp"

#include <glm/matrix.hpp>

// The part of Scene that casts rays.
namespace sheaf {
namespace {

/// Follows one ray into nodes, and keeps its nearest hit.
class RayCaster {
public:
    /// The direction has unit length.
    RayCaster(const Scene::State& scene, const Ray& ray) : scene_(scene), ray_(ray), index_(scene.currentIndex()) {}

    std::optional<Hit> castAtAndUnder(std::uint32_t root) {
        const RayTests tests(ray_.origin - index_.origin(), ray_.direction);
        const auto distanceTo = [&](const Bounds& box) { return tests.distanceTo(box); };
        index_.tree().search(distanceTo, limit_, [&](std::uint32_t slot) {
            if (isAtOrUnder(slot, root)) castAtNode(slot);
        });
        return hit_;
    }

private:
    /// The ray in a node's coordinates, where its distances are still metres.
    struct InNode {
        std::uint32_t slot;
        glm::dmat3 toLocal;
        glm::dvec3 direction;
        RayTests tests;
    };

    [[nodiscard]] bool isAtOrUnder(std::uint32_t slot, std::uint32_t root) const {
        if (root == 0) return true;
        while (slot != root && slot != 0) slot = scene_.links[slot].parent;
        return slot == root;
    }

    void castAtNode(std::uint32_t slot) {
        const NodeIndex::Member member = index_.member(slot);
        const glm::dmat3 toLocal = glm::inverse(glm::dmat3(member.world.basis));
        const glm::dvec3 origin = toLocal * (ray_.origin - member.world.translation);
        const glm::dvec3 direction = toLocal * ray_.direction;
        // A node that is scaled to nothing has no such coordinates.
        if (!std::isfinite(glm::length(origin) + glm::length(direction))) return;

        const InNode local{slot, toLocal, direction, {origin, direction}};
        for (std::uint32_t part = 0; part < member.parts.size(); ++part) {
            const Bounds& box = member.parts[part];
            if (!box.empty() && local.tests.distanceTo(box) <= limit_) castAtPart(local, part, member.deformation);
        }
    }

    void castAtPart(const InNode& local, std::uint32_t number, const Deformation& deformation) {
        const MeshPart& part = scene_.geometryAt(local.slot)->parts[number];
        const PartSearch triangles(part, deformation, PartSearch::Building::Now);
        const auto distanceTo = [&](const Bounds& box) { return local.tests.distanceTo(box); };
        triangles.search(distanceTo, limit_, [&](std::uint32_t triangle) {
            const PrimitiveCorners corners = triangles.primitives().cornersOf(triangle);
            const std::optional<RayTests::Crossing> crossing = local.tests.cross(corners);
            if (!crossing || !(crossing->distance >= 0 && crossing->distance < limit_)) return;

            glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const double facing = glm::dot(normal, local.direction);
            const bool isDrawn = facing < 0 || (facing > 0 && part.material && part.material->doubleSided());
            if (!isDrawn) return;

            const MeshPoint point = triangles.pointOn(triangle, crossing->weights);
            if (!triangles.isPosed()) normal = smoothNormal(part.mesh->data(), point).value_or(normal);
            if (facing > 0) normal = -normal;
            limit_ = crossing->distance;
            hit_ = {.node = scene_.idAt(local.slot),
                    .part = number,
                    .position = ray_.origin + ray_.direction * limit_,
                    .normal = glm::normalize(normal * local.toLocal),
                    .distance = limit_,
                    .primitive = point};
        });
    }

    /// None where the vertices have no normals, or those cancel out.
    static std::optional<glm::dvec3> smoothNormal(const MeshData& mesh, const MeshPoint& point) {
        if (mesh.normals.empty()) return std::nullopt;
        const glm::dvec3 normal = point.interpolate(mesh.normals);
        return std::isnormal(glm::length(normal)) ? std::optional(normal) : std::nullopt;
    }

    const Scene::State& scene_;
    const Ray ray_;
    const NodeIndex& index_;
    std::optional<Hit> hit_;
    double limit_ = std::numeric_limits<double>::max();
};

} // namespace

std::optional<Hit> Scene::raycast(const Ray& ray, NodeId root) const {
    if (!std::isnormal(glm::length(ray.direction)) || !std::isfinite(glm::length(ray.origin)))
        fail(ErrorCode::InvalidArgument, "a ray needs a finite origin and a direction");
    const std::uint32_t slot = state_->slotOrRoot(root);
    return RayCaster(*state_, {ray.origin, glm::normalize(ray.direction)}).castAtAndUnder(slot);
}

} // namespace sheaf
