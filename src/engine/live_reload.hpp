#pragma once

#include <sheaf/engine/engine.hpp>

namespace sheaf {

/// Draws a part with some settings, somewhere unseen, and throws if that fails.
using TrialDraw = std::function<void(const MeshPart& part, const RenderSettings& settings)>;

/// Brings `changes` into a scene and its settings. What fails its trial is left as it was.
[[nodiscard]] ReloadReport applyChanges(std::span<const FileChange> changes, Scene& scene, RenderSettings& settings,
                                        const TrialDraw& tryDrawing);

} // namespace sheaf
