#include "frame/views/refiner.hpp"

#include "batch/manager_access.hpp"

#include <cmath>
#include <numbers>

namespace sheaf {
namespace {

/// More in one draw could trip a GPU's watchdog, and fewer would spend the time on drawing the scene.
constexpr int mostPathsInAStep = 4;
/// Whatever the budget, one pixel in each square of this width is traced.
constexpr int widestStride = 8;
/// The steps that edges need, that a lens needs, and that a moving picture takes to come to rest.
constexpr int stepsForEdges = 16, stepsForLens = 32, stepsToRest = 32, stepsToRestTraced = 128;

int dividedUp(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

/// From 0 to 1. Any run of them covers the square evenly, and the first is its centre.
glm::vec2 evenPoint(int index, const glm::dvec2& steps) {
    return glm::fract(0.5 + static_cast<double>(index) * steps);
}

glm::vec2 pointInPixel(int index) {
    return evenPoint(index, {0.7548776662466927, 0.5698402909980532}) - 0.5f;
}

/// Sobol's first 16 points: one in each sixteenth of the pixel's width and of its height, with their mean at its
/// centre.
glm::vec2 pointOfCycle(int frame) {
    constexpr std::array across{0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    constexpr std::array upright{0, 8, 12, 4, 10, 2, 6, 14, 15, 7, 3, 11, 5, 13, 9, 1};
    const std::size_t index = static_cast<std::size_t>(frame) % across.size();
    return (glm::vec2(across[index], upright[index]) + 0.5f) / 16.f - 0.5f;
}

/// The camera, moved across its lens and looking askew, so that what is in focus stays where it was.
View throughLens(const View& camera, const RenderSettings& settings, int index) {
    const DepthOfField& lens = settings.depthOfField;
    if (lens.aperture == 0) return camera;
    const glm::dvec2 point = evenPoint(index, {std::numbers::sqrt2, std::numbers::phi});
    const double angle = 2 * std::numbers::pi * point.y;
    const glm::dvec2 shift = std::sqrt(point.x) * lens.aperture / 2 * glm::dvec2(std::cos(angle), std::sin(angle));

    View moved = camera;
    moved.transform.translation += glm::dmat3(camera.orientation()) * glm::dvec3(shift, 0);
    const Window window = camera.windowFor(static_cast<double>(settings.width) / settings.height);
    moved.window = {window.low - shift / lens.focusDistance, window.high - shift / lens.focusDistance};
    return moved;
}

} // namespace

void Refiner::begin(const Call& call) {
    const RenderSettings& settings = call.settings;
    const std::uint64_t settleCount = ManagerAccess::settleCount(call.manager);
    const bool wasSettled = std::exchange(settleCount_, settleCount) != settleCount;
    finishes_ =
        settings.refinement.finishes.value_or(wasSettled || (settings.quality == Quality::Best && !call.isForScreen));
    isStopped_ = false;
    runs_ = 0;
    ++frames_;

    choices_ = QualityChoices::of(settings);
    const AntiAliasing method = choices_.antiAliasing;
    const bool jitters = method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated;
    if (settings.outputs.color == ColorOutput::None || !(jitters || choices_.tracesPaths())) {
        averages_ = false;
        stepCount_ = stepsDone_ = 0;
        return;
    }

    start_ = std::chrono::steady_clock::now();
    averages_ = method == AntiAliasing::Accumulated || (jitters && finishes_);
    choosePaths(call.settings);
    const bool hasChanged = key_.update(call.manager, call.frame, settings);
    if (hasChanged || finishes_ || !call.hasHistory || stepCount_ == 0) {
        stepsDone_ = averaged_ = 0;
        planSteps(call);
    }
}

void Refiner::choosePaths(const RenderSettings& settings) {
    if (finishes_) {
        const int leastSteps = settings.depthOfField.aperture > 0 ? stepsForLens : averages_ ? stepsForEdges : 1;
        paths_ = std::min(mostPathsInAStep, dividedUp(choices_.samples, leastSteps));
        stride_ = 1;
        return;
    }
    const glm::dvec2 size = glm::dvec2(settings.width, settings.height) * static_cast<double>(settings.supersampling);
    const double pathsEach = settings.tracing.pathsPerFrame / (size.x * size.y);
    paths_ = static_cast<int>(std::clamp<double>(pathsEach, 1, mostPathsInAStep));
    stride_ = static_cast<int>(std::min<double>(std::ceil(1 / std::sqrt(pathsEach)), widestStride));
}

void Refiner::planSteps(const Call& call) {
    const bool traces = choices_.tracesPaths(), hasLens = call.settings.depthOfField.aperture > 0;
    if (!finishes_ && !averages_)
        stepCount_ = traces ? stepsToRestTraced : stepsToRest;
    else if (traces)
        stepCount_ = dividedUp(choices_.samples * stride_ * stride_, paths_);
    else
        stepCount_ = hasLens ? 2 * choices_.samples : dividedUp(choices_.samples, 2);

    // The first steps' light is grainy, so shading them would add little. Glass needs what is behind it shaded.
    const bool isAllSolid = !call.manager.hasParts(Queue::Transmissive) && !call.manager.hasParts(Queue::Blended);
    gatheringSteps_ = 0;
    if (finishes_ && traces && isAllSolid) gatheringSteps_ = !averages_ ? stepCount_ : hasLens ? 0 : stepCount_ / 4;
}

bool Refiner::mayGoOn(const Call& call) const {
    const Refinement& refinement = call.settings.refinement;
    IRenderer& renderer = call.manager.renderer();
    if (runs_ == 0) return true;
    if (refinement.seconds == 0 && !refinement.onProgress) {
        renderer.flush();
        return true;
    }
    renderer.finish();
    if (refinement.onProgress && !refinement.onProgress(progress())) return false;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    return refinement.seconds == 0 || spent.count() * (runs_ + 1) / runs_ <= refinement.seconds;
}

Refiner::Run Refiner::startRun(const Call& call) {
    return {.camera = call.frame.view,
            .finishes = finishes_,
            .stillFrames = stepsDone_,
            .step = {.number = runs_++,
                     .shadedSteps = averages_ ? stepCount_ - gatheringSteps_ : 1,
                     .paths = paths_,
                     .stride = stride_,
                     .isRefined = stepsDone_ >= stepCount_}};
}

std::optional<Refiner::Run> Refiner::nextStep(const Call& call) {
    // Without an average, the last step is the picture itself.
    const int stepsLeft = stepCount_ - stepsDone_ - (averages_ ? 0 : 1);
    if (stepsLeft <= 0 || !(finishes_ || (averages_ && runs_ == 0))) return std::nullopt;
    isStopped_ = isStopped_ || !mayGoOn(call);
    if (isStopped_ && (!averages_ || averaged_ > 0)) return std::nullopt;

    Run run = startRun(call);
    run.onlyGathers = stepsDone_ < gatheringSteps_ && !isStopped_;
    if (averages_) {
        run.camera = throughLens(call.frame.view, call.settings, stepsDone_);
        run.jitter = pointInPixel(stepsDone_);
    }
    if (averages_ && !run.onlyGathers) {
        run.step.average = RefinementStep::Average::Adds;
        // Where every step is shown, the first ones are grainy and must count for less.
        const auto before = static_cast<float>(averaged_++);
        run.step.share = !finishes_ && choices_.tracesPaths() ? 2 / (before + 2) : 1 / (before + 1);
    }
    ++stepsDone_;
    return run;
}

Refiner::Run Refiner::lastRun(const Call& call) {
    Run run = startRun(call);
    if (averages_) {
        run.step.average = RefinementStep::Average::Shows;
    } else if (stepCount_ > 0) {
        if (choices_.antiAliasing == AntiAliasing::Temporal) run.jitter = pointOfCycle(frames_);
        stepsDone_ = std::min(stepsDone_ + 1, 1 << 20);
    }
    const auto& onProgress = call.settings.refinement.onProgress;
    if (onProgress && !isStopped_) onProgress(progress());
    return run;
}

float Refiner::progress() const {
    return stepsDone_ >= stepCount_ ? 1 : static_cast<float>(stepsDone_) / static_cast<float>(stepCount_);
}

} // namespace sheaf
