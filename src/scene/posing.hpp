#pragma once

#include "scene/scene_state.hpp"

namespace sheaf {

/// Blends the animations that one copy of a model plays, and writes the result to its nodes, objects and materials.
void applyPose(Scene::State& state, ModelCopy& copy);

/// Has it draw with the model's own materials again, until `applyPose` finds one driven.
void dropMaterialCopies(Scene::State& state, ModelCopy& copy);

} // namespace sheaf
