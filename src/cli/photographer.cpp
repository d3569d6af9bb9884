#include "photographer.hpp"

#include "output_files.hpp"
#include "progress_bar.hpp"
#include "staging.hpp"

#include <algorithm>

namespace sheaf::cli {

Photographer::Photographer(const RenderRequest& request, const Shots& shots, WarningHandler onWarning)
    : request_(request), shots_(shots), hasOneModel_(!namesManyModels(request)), onWarning_(std::move(onWarning)),
      resources_(request.loading.makeResources()) {
    resources_.setWarningHandler(onWarning_);
    PictureFiles::addSavers(resources_);
    inputs_.watch(resources_);
    inputs_.add(toPath(request.sequence.poses));
}

PictureFiles Photographer::filesOf(const Job& job, int shot) const {
    return {job.output, shots_.isSequence() ? std::optional(shot) : std::nullopt, request_};
}

std::vector<int> Photographer::shotsToTake(const Job& job) const {
    const BatchRequest& batch = request_.batch;
    std::vector<int> shots;
    for (int shot = 0; shot < shots_.count(); ++shot)
        if ((!hasOneModel_ || shot % batch.shardCount == batch.shard) &&
            !(batch.skipExisting && std::ranges::all_of(filesOf(job, shot).paths(), isWhole)))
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

void Photographer::refuseToLoseFiles(const Job& job, std::span<const int> shots) const {
    for (const int shot : shots) {
        for (const std::filesystem::path& file : filesOf(job, shot).paths()) {
            inputs_.refuseToWrite(file);
            const bool wasNamed = hasOneModel_ && file == job.output;
            if (!wasNamed && !isOursToReplace(file))
                throw Error(ErrorCode::AlreadyExists, toText(file) + ": Sheaf did not write this file, so it will not "
                                                                     "replace it; move it, or choose another output");
        }
    }
}

double Photographer::autofocus(const Scene& scene, const Camera& camera, RenderSettings settings) {
    settings.depthOfField = {};
    const std::optional<Hit> hit = engine_->pick(scene, camera, {settings.width / 2, settings.height / 2}, settings);
    const auto& target = request_.camera.target;
    glm::dvec3 subject = scene.bounds().center();
    if (hit)
        subject = hit->position;
    else if (target)
        subject = {(*target)[0], (*target)[1], (*target)[2]};
    const glm::dvec3 ahead = -glm::normalize(glm::dvec3(camera.transform.basis[2]));
    const double depth = glm::dot(subject - camera.transform.translation, ahead);
    if (depth > 0) return depth;
    throw Error(ErrorCode::InvalidArgument, "nothing is at the picture's centre to focus on; give --focus");
}

Capture Photographer::expose(const Scene& scene, const Camera& camera, RenderSettings settings,
                             const std::function<void()>& onStep) {
    DepthOfField& blur = settings.depthOfField;
    if (blur.aperture > 0 && blur.focusDistance == 0) blur.focusDistance = autofocus(scene, camera, settings);

    // Many pictures have a bar for them all.
    std::optional<ProgressBar> progress;
    const bool showsProgress = hasOneModel_ && shots_.count() == 1;
    settings.refinement.onProgress = [&](float done) {
        constexpr std::size_t percent = 100;
        if (done < 1) onStep();
        if (showsProgress && !progress && done < 1) progress.emplace(percent);
        if (progress) progress->show(static_cast<std::size_t>(done * percent));
        return true;
    };
    return engine_->capture(scene, camera, settings);
}

Photographer::Work Photographer::take(const Job& job, std::span<const int> shots,
                                      const std::function<void()>& onPicture, const std::function<void()>& onStep) {
    if (shots.empty()) return {};

    std::optional<Staging> loaded;
    const auto load = [&] {
        if (!settings_) loadSettings();
        loaded.emplace(job.model, request_, shots_, resources_, onWarning_);
    };
    if (engine_) {
        load();
    } else {
        // The first files load while the driver starts.
        const Task loading(load);
        engine_.emplace(createHeadlessRenderer({}, request_.device), BatchOptions{.onWarning = onWarning_});
        loading.wait();
    }
    Staging& staging = *loaded;
    refuseToLoseFiles(job, shots);
    if (job.output.has_parent_path()) std::filesystem::create_directories(job.output.parent_path());

    RenderSettings settings = staging.settings(*settings_);
    Work work;
    std::optional<int> last;
    for (const int shot : shots) {
        if ((settings.outputs.motion || settings.motionBlur > 0) && std::exchange(last, shot) != shot - 1)
            engine_->render(staging.scene(), staging.prepare(shot - 1),
                            {.width = 1, .height = 1, .outputs = {.color = ColorOutput::None, .motion = true}});
        const Camera camera = staging.prepare(shot);
        settings.time = static_cast<float>(shots_.time(shot));
        Capture capture = expose(staging.scene(), camera, settings, onStep);
        PictureFiles files = filesOf(job, shot);
        if (files.hasData()) files.describe(capture, staging.scene(), camera, shots_.time(shot));
        std::ranges::copy(files.paths(), std::back_inserter(work.files));

        // This bounds the pictures that wait, and stops a sequence that cannot be saved.
        for (; work.saves.size() > threadLimit(); work.saves.pop_front()) work.saves.front().wait();
        work.saves.emplace_back(
            [this, files = std::move(files), capture = std::move(capture)] { files.save(capture, resources_); });
        onPicture();
    }
    return work;
}

} // namespace sheaf::cli
