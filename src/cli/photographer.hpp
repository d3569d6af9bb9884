#pragma once

#include "jobs.hpp"
#include "picture_files.hpp"
#include "shots.hpp"

#include <sheaf/engine/engine.hpp>

#include <deque>
#include <future>

namespace sheaf::cli {

/// Takes the pictures of one model after another, on one device. Files are encoded while later pictures are drawn.
class Photographer {
public:
    /// What a job has set going.
    struct Work {
        std::vector<std::filesystem::path> files;
        /// Each throws if its picture could not be saved.
        std::vector<std::shared_future<void>> saves;
    };

    Photographer(const RenderRequest& request, const Shots& shots, WarningHandler onWarning);

    /// The shots of a job that fall to this run. With `skipExisting`, that leaves out those whose files are there.
    [[nodiscard]] std::vector<int> shotsToTake(const Job& job) const;
    /// Calls `onPicture` after each picture is drawn.
    Work take(const Job& job, const std::function<void()>& onPicture);

private:
    [[nodiscard]] PictureFiles filesOf(const Job& job, int shot) const;
    void loadSettings();

    const RenderRequest& request_;
    const Shots& shots_;
    WarningHandler onWarning_;
    ResourceManager resources_;
    std::optional<RenderSettings> settings_;
    std::optional<Engine> engine_;
    std::deque<std::shared_future<void>> saving_;
};

} // namespace sheaf::cli
