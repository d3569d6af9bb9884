// All that stands still. Each function has a file of its own.
#pragma once

#include "track.hpp"

#include <sheaf/scene/scene.hpp>

namespace racing {

/// 0 between the barriers, with hills beyond them and mountains far away.
float terrainHeight(const Track& track, const glm::vec2& place);

void addTerrain(sheaf::Scene& scene, const Track& track);
void addForest(sheaf::Scene& scene, const Track& track);
void addClouds(sheaf::Scene& scene);
/// Asphalt, kerbs, paint and barriers.
void addRoad(sheaf::Scene& scene, const Track& track);
/// The start gantry, the grandstand and the signs.
void addTrackside(sheaf::Scene& scene, const Track& track);

} // namespace racing
