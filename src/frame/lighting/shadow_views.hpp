#pragma once

#include "frame/lighting/shadow_atlas.hpp"

// Where each kind of light looks for its shadows.
namespace sheaf {

/// Adds up to `cascadeCount` views for a directional light, finest first. Their sizes change in steps and their places
/// by whole texels, so shadow edges hold still while the camera moves.
void addCascades(const FrameFacts& context, ShadowAtlas& atlas, const glm::mat3& orientation, int size);

/// Whether the light needs a view for each of +X, -X, +Y, -Y, +Z and -Z, and not just one.
[[nodiscard]] bool looksAllAround(const Light& light);

/// Adds the views of a point or spot light that matters as far as `reach`.
void addLocalViews(const FrameFacts& context, ShadowAtlas& atlas, const PlacedLight& light, double reach, int size);

} // namespace sheaf
