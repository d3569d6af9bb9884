#include "refiner.hpp"

namespace sheaf::cli {
namespace {

/// Longer than the pauses between the steps of a wheel.
constexpr double secondsUntilRest = 0.3;
/// The window takes no input during a step.
constexpr double longestStepSeconds = 0.4;

} // namespace

void Refiner::update(bool hasChanged, double seconds) {
    // The first steps compile shaders and build what rays need.
    if (isRefining() && progress_ > 0.03f && progress_ < 1)
        hasSlowSteps_ = hasSlowSteps_ || seconds > longestStepSeconds;
    secondsAtRest_ = hasChanged ? 0 : secondsAtRest_ + seconds;
    if (hasChanged) progress_ = 0;
}

bool Refiner::isResting() const {
    return secondsAtRest_ >= secondsUntilRest;
}

RenderSettings Refiner::settingsFor(RenderSettings chosen) const {
    if (isRefining()) {
        chosen.quality = Quality::Best;
        // A step without the parts whose shaders are not ready would stay in the average.
        chosen.waitForShaders = true;
    }
    if (QualityChoices::of(chosen).antiAliasing != AntiAliasing::Accumulated) chosen.depthOfField = {};
    // Every step also shades the whole picture, so an even smaller budget would only make for more of them.
    if (hasSlowSteps_) chosen.tracing.pathsPerFrame /= 4;
    return chosen;
}

void Refiner::noteProgress(float progress) {
    if (isResting()) progress_ = progress;
}

} // namespace sheaf::cli
