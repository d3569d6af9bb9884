#pragma once

#include "frame/lighting/shadow_atlas.hpp"

// Where each kind of light looks for its shadows.
namespace sheaf {

/// How far a sun's shadow may be blurred to each side, as a share of the picture's height.
constexpr float widestPenumbra = 0.125f;

/// Adds up to `cascadeCount` views for a directional light, finest first. Their sizes change in steps and their places
/// by whole texels, so shadow edges hold still while the camera moves. Each has room for a penumbra that widens
/// by `softness` to each side for each metre from the caster.
void addCascades(const FrameFacts& context, ShadowAtlas& atlas, const glm::mat3& orientation, double softness,
                 int size);

/// Whether the light needs a view for each of +X, -X, +Y, -Y, +Z and -Z, and not just one.
[[nodiscard]] bool looksAllAround(const Light& light);

/// Adds the views of a lamp that matters as far as `reach`.
void addLocalViews(const FrameFacts& context, ShadowAtlas& atlas, const PlacedLight& light, double reach, int size);

} // namespace sheaf
