#include "batch/rays/instance_record.hpp"

namespace sheaf::rays {
namespace {

/// A basis that flattens a mesh into a plane has no inverse, so it gets a little thickness.
glm::dmat3 invertible(const glm::dmat3& basis) {
    const glm::dmat3 cofactors(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    const double area = glm::length(glm::dvec3(length(cofactors[0]), length(cofactors[1]), length(cofactors[2])));
    const double size = std::sqrt(area), volume = glm::dot(cofactors[0], basis[0]);
    return std::abs(volume) > 1e-7 * area * size ? basis : basis + cofactors * ((volume < 0 ? -1e-5 : 1e-5) / size);
}

Box boxInWorld(const Box& box, const glm::mat3& basis, const glm::vec3& offset) {
    const Basis4 turn(basis);
    const Float4 moved{offset.x, offset.y, offset.z, 0}, center = turn * box.center() + moved;
    const Float4 reach = turn.absolute() * (box.high - box.center());
    // A ray is rounded differently on its way into the mesh's coordinates.
    const Float4 margin = (reach + abs4(center) + abs4(moved)) * 1e-6f;
    Box placed;
    placed.include(toVec3(center - reach - margin));
    placed.include(toVec3(center + reach + margin));
    return placed;
}

} // namespace

Placement::Placement(const Transform& world, const glm::dvec3& sceneOrigin, const Shape& shape)
    : offset(world.apply(shape.origin()) - sceneOrigin) {
    const glm::dmat3 basis = invertible(world.basis);
    toWorld = basis;
    toMesh = glm::inverse(basis);
    box = boxInWorld(shape.box(), toWorld, offset);
}

bool Placement::isValid() const {
    const vec3 sizes = abs(toMesh[0]) + abs(toMesh[1]) + abs(toMesh[2]) + abs(toVec3(box.low)) + abs(toVec3(box.high));
    return all(lessThan(sizes, vec3(1e15f)));
}

void InstanceRecord::write(Entry* entries) const {
    int flags = castsShadow ? instanceCastsShadow : 0;
    if (isSolid) flags |= instanceIsSolid;
    if (shape.hasColors()) flags |= instanceHasColors;

    const mat3 rowsToMesh = transpose(placement.toMesh), rowsToWorld = transpose(placement.toWorld);
    for (int row = 0; row < 3; ++row) entries[instanceToMesh + row] = vec4(rowsToMesh[row], placement.offset[row]);
    entries[instanceLinks] = ivec4(shape.root(), flags, shape.firstTriangle(), look.record());
    entries[instanceToWorld] = vec4(rowsToWorld[0], power());
    entries[instanceToWorld + 1] = {rowsToWorld[1], static_cast<uint>(glow ? glow->firstShare() : 0)};
    entries[instanceToWorld + 2] = vec4(rowsToWorld[2], 0);
    entries[instanceTint] = tint;
}

} // namespace sheaf::rays
