#include "refiner.hpp"

namespace sheaf::cli {
namespace {

/// Longer than the pauses between the steps of a wheel.
constexpr double secondsUntilRest = 0.3;
/// In software, about a tenth of a second on two cores.
constexpr int pathsPerStep = 100'000;

} // namespace

void Refiner::update(bool hasChanged, double seconds) {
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
    chosen.tracing.pathsPerFrame = pathsPerStep;
    return chosen;
}

void Refiner::noteProgress(float progress) {
    if (isResting()) progress_ = progress;
}

} // namespace sheaf::cli
