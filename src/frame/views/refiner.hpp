#pragma once

#include "frame/views/picture_key.hpp"

#include <sheaf/frame/pass.hpp>

#include <chrono>

namespace sheaf {

/// Decides how often each call of one view runs the passes, and what each run does.
///
///     a moving picture     [picture]
///     a step of a still    [adds] [shows]
///     a whole still        [gathers light] ... [adds] [adds] ... [shows]
class Refiner {
public:
    /// What one call asks for. It must last until `lastRun`.
    struct Call {
        MeshRenderManager& manager;
        const Frame& frame;
        const RenderSettings& settings;
        bool isForScreen;
        bool hasHistory;
    };

    struct Run {
        View camera; ///< At this step's point of the lens.
        glm::vec2 jitter{0};
        bool finishes = false;
        int stillFrames = 0;
        RefinementStep step;
        /// Whether it only traces the solid surfaces, and shades nothing.
        bool onlyGathers = false;
    };

    void begin(const Call& call);
    /// The runs before the one that makes the picture. It reports progress, and waits for the device if it must.
    [[nodiscard]] std::optional<Run> nextStep(const Call& call);
    [[nodiscard]] Run lastRun(const Call& call);

    [[nodiscard]] float progress() const;

private:
    void choosePaths(const RenderSettings& settings);
    void planSteps(const Call& call);
    [[nodiscard]] bool mayGoOn(const Call& call) const;
    [[nodiscard]] Run startRun(const Call& call);

    PictureKey key_;
    std::uint64_t settleCount_ = 0;
    /// Frames of any kind, for the jitter of moving pictures.
    int frames_ = 0;

    // Of the picture, which may take many calls.
    QualityChoices choices_;
    bool averages_ = false;
    int stepCount_ = 0, gatheringSteps_ = 0;
    int stepsDone_ = 0, averaged_ = 0;

    // Of the call.
    bool finishes_ = false, isStopped_ = false;
    int runs_ = 0, paths_ = 1, stride_ = 1;
    std::chrono::steady_clock::time_point start_;
};

} // namespace sheaf
