#include "photographer.hpp"

#include "staging.hpp"

#include <algorithm>
#include <thread>

namespace sheaf::cli {

Photographer::Photographer(const RenderRequest& request, const Shots& shots, WarningHandler onWarning)
    : request_(request), shots_(shots), onWarning_(std::move(onWarning)), resources_(request.loading.makeResources()) {
    resources_.setWarningHandler(onWarning_);
    PictureFiles::addSavers(resources_);
}

PictureFiles Photographer::filesOf(const Job& job, int shot) const {
    return {job.output, shots_.isSequence() ? std::optional(shot) : std::nullopt, request_.settings.outputs};
}

std::vector<int> Photographer::shotsToTake(const Job& job) const {
    // Many models are shared out whole, and one model by its pictures.
    const BatchRequest& batch = request_.batch;
    const bool sharesShots = !namesManyModels(request_);
    const auto exists = [](const std::filesystem::path& path) { return std::filesystem::is_regular_file(path); };
    std::vector<int> shots;
    for (int shot = 0; shot < shots_.count(); ++shot)
        if ((!sharesShots || shot % batch.shardCount == batch.shard) &&
            !(batch.skipExisting && std::ranges::all_of(filesOf(job, shot).paths(), exists)))
            shots.push_back(shot);
    return shots;
}

void Photographer::loadSettings() {
    RenderSettings settings = request_.settings;
    if (!request_.environment.empty()) settings.environment.map = resources_.load<Image>(toPath(request_.environment));
    for (const std::string& file : request_.passes) settings.passes.push_back({resources_.load<Shader>(toPath(file))});
    settings.outputs.ids = filesOf({}, 0).hasData();
    settings_ = std::move(settings);
}

Photographer::Work Photographer::take(const Job& job, const std::function<void()>& onPicture) {
    const std::vector<int> shots = shotsToTake(job);
    if (shots.empty()) return {};

    // The first files load while the driver starts.
    auto loading = std::async(engine_ ? std::launch::deferred : std::launch::async, [&] {
        if (!settings_) loadSettings();
        return Staging(job.model, request_, shots_, resources_);
    });
    if (!engine_) engine_.emplace(createHeadlessRenderer({}, request_.device), BatchOptions{.onWarning = onWarning_});
    Staging staging = loading.get();
    if (job.output.has_parent_path()) std::filesystem::create_directories(job.output.parent_path());

    RenderSettings& settings = *settings_;
    Work work;
    std::optional<int> last;
    for (const int shot : shots) {
        if ((settings.outputs.motion || settings.motionBlur > 0) && std::exchange(last, shot) != shot - 1)
            engine_->render(staging.scene(), staging.prepare(shot - 1),
                            {.width = 1, .height = 1, .outputs = {.color = ColorOutput::None, .motion = true}});
        const Camera camera = staging.prepare(shot);
        settings.time = static_cast<float>(shots_.time(shot));
        Capture capture = engine_->capture(staging.scene(), camera, settings);
        PictureFiles files = filesOf(job, shot);
        if (files.hasData()) files.describe(capture, staging.scene(), camera, shots_.time(shot));
        std::ranges::copy(files.paths(), std::back_inserter(work.files));

        for (; saving_.size() > std::thread::hardware_concurrency(); saving_.pop_front()) saving_.front().wait();
        // The task gives its picture up as it ends, since the future is kept for longer.
        saving_.emplace_back(
            std::async(std::launch::async, [this, files = std::move(files), capture = std::move(capture)]() mutable {
                files.save(std::exchange(capture, {}), resources_);
            }));
        work.saves.push_back(saving_.back());
        onPicture();
    }
    return work;
}

} // namespace sheaf::cli
