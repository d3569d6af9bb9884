#pragma once

#include "batch/rays/emitters.hpp"

namespace sheaf::rays {

/// Where a shape lies in a scene.
struct Placement {
    Placement(const Transform& world, const glm::dvec3& sceneOrigin, const Shape& shape);

    /// False if it has shrunk to a line or a point, or is too large for floats.
    [[nodiscard]] bool isValid() const;

    mat3 toWorld, toMesh;
    /// Of the shape's origin.
    vec3 offset;
    Box box;
};

/// What the table holds of an instance.
struct InstanceRecord {
    /// As an emitter.
    [[nodiscard]] float power() const { return glow ? glow->powerWith(placement.toWorld) : 0; }
    void write(Entry* entries) const;

    const Placement& placement;
    const Shape& shape;
    const Look& look;
    /// Null unless it glows.
    const Glow* glow;
    vec4 tint;
    bool castsShadow, isSolid;
};

} // namespace sheaf::rays
