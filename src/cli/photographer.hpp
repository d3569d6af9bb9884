#pragma once

#include "input_files.hpp"
#include "jobs.hpp"
#include "picture_files.hpp"
#include "shots.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/engine/engine.hpp>

#include <list>

namespace sheaf::cli {

/// Takes the pictures of one model after another, on one device. Files are encoded while later pictures are drawn.
class Photographer {
public:
    /// What a job has set going.
    struct Work {
        std::vector<std::filesystem::path> files;
        /// Those still under way. Each throws if its picture could not be saved.
        std::list<Task> saves;
    };

    Photographer(const RenderRequest& request, const Shots& shots, WarningHandler onWarning);

    /// The shots of a job that fall to this run. With `skipExisting`, that leaves out those whose files are whole.
    [[nodiscard]] std::vector<int> shotsToTake(const Job& job) const;
    /// Calls `onPicture` after each picture is drawn, and `onStep` between the steps that refine one. Before the first,
    /// it throws if any file may not be written.
    Work take(const Job& job, std::span<const int> shots, const std::function<void()>& onPicture,
              const std::function<void()>& onStep);

private:
    [[nodiscard]] PictureFiles filesOf(const Job& job, int shot) const;
    void loadSettings();
    void refuseToLoseFiles(const Job& job, std::span<const int> shots) const;
    /// The depth of what is at the picture's centre, or else of the target or the model's centre.
    [[nodiscard]] double autofocus(const Scene& scene, const Camera& camera, RenderSettings settings);
    /// Focuses and draws one picture. A terminal shows how far its refinement has got.
    [[nodiscard]] Capture expose(const Scene& scene, const Camera& camera, RenderSettings settings,
                                 const std::function<void()>& onStep);

    const RenderRequest& request_;
    const Shots& shots_;
    /// Many models are shared out whole, and one model by its pictures.
    const bool hasOneModel_;
    WarningHandler onWarning_;
    InputFiles inputs_;
    ResourceManager resources_;
    std::optional<RenderSettings> settings_;
    std::optional<Engine> engine_;
};

} // namespace sheaf::cli
