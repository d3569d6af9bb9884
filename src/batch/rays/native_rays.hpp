#pragma once

#include "batch/rays/records.hpp"

namespace sheaf {
class RayScene;
}

namespace sheaf::rays {

/// What shaders/rays/scene.glsl gives a shader, for C++. It is safe from many threads, until the scene is next brought
/// up to date. shaders/rays/types.glsl has the structs.
class NativeRays {
public:
    explicit NativeRays(const RayScene& scene);

    /// Both sides of every triangle count. A plain ray gives the nearest hit. A shadow ray passes through instances
    /// that cast no shadow, and gives any solid hit, or else the nearest.
    [[nodiscard]] RayHit traceRay(const Ray& ray, bool isShadowRay) const;
    /// `direction` is the ray's.
    [[nodiscard]] RaySurface surfaceAt(const RayHit& hit, const vec3& direction) const;

    [[nodiscard]] bool hasEmitters() const { return entries_[scene_ + sceneLinks].integer(2) > 0; }
    /// Picks a glowing triangle by its power with `random.x`, and a point on it with the other two.
    [[nodiscard]] EmitterPoint pointOnEmitter(const vec3& random) const;

private:
    const Entry* entries_;
    int scene_;
};

} // namespace sheaf::rays
