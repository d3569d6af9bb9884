#pragma once

#include <sheaf/sheaf.hpp>

namespace sheaf::cli {

/// Chooses how well the next frame is drawn: as the settings say while anything moves, and at `Best` once all rests.
class Refiner {
public:
    /// Once a frame. `hasChanged` is whether the user or an animation may have changed the picture.
    void update(bool hasChanged, double seconds);
    /// What to draw with, in place of the `chosen` settings.
    [[nodiscard]] RenderSettings settingsFor(RenderSettings chosen) const;
    /// After each frame that was drawn with those.
    void noteProgress(float progress);

    [[nodiscard]] bool isResting() const;
    [[nodiscard]] bool isRefining() const { return isEnabled && isResting(); }
    /// Whether further frames would add nothing.
    [[nodiscard]] bool isDone() const { return isResting() && progress_ >= 1; }
    /// From 0 to 1, since everything came to rest.
    [[nodiscard]] float progress() const { return progress_; }

    bool isEnabled = true;

private:
    double secondsAtRest_ = 0;
    float progress_ = 0;
    bool hasSlowSteps_ = false;
};

} // namespace sheaf::cli
