#include "photographer.hpp"
#include "progress_bar.hpp"
#include "report.hpp"
#include "system.hpp"

#include <map>

// The work runs in a child process, which tells its parent in JSON lines which job it has started, each picture that it
// has drawn, and each outcome. If the child dies, the job that it last started has failed, and a new child does the
// rest.
namespace sheaf::cli {
namespace {

/// A job that has been drawn, and whose files may still be on their way.
struct Unfinished {
    std::size_t index;
    Photographer::Work work;
    std::vector<std::string> warnings;
    std::optional<std::string> error;

    Json outcome() {
        try {
            for (const Task& save : work.saves) save.wait();
        } catch (const std::exception& failure) {
            error = failure.what();
        }
        Json json{{"status", error ? "failed" : work.files.empty() ? "skipped" : "done"}};
        if (error) json["error"] = *error;
        for (const auto& file : error ? decltype(work.files)() : work.files) json["files"].push_back(toText(file));
        if (!warnings.empty()) json["warnings"] = warnings;
        return {{"finished", index}, {"outcome", json}};
    }
};

/// The child's part. Each order has a job's index, model and output, and perhaps its shots.
void takePictures(const RenderRequest& request, const Shots& shots, const Json& orders, const SendLine& send) {
    std::vector<std::string> warnings;
    const WarningHandler collect = [&](std::string_view message) { warnings.emplace_back(message); };
    Photographer photographer(request, shots, orders["collectsWarnings"] ? collect : printWarning);
    std::optional<Unfinished> previous;
    for (const Json& order : orders["jobs"]) {
        const std::size_t index = order["index"];
        const Job job{toPath(order["model"]), toPath(order["output"])};
        Unfinished current{index};
        try {
            const auto toTake =
                order.contains("shots") ? order["shots"].get<std::vector<int>>() : photographer.shotsToTake(job);
            send(format({{"started", index}, {"shots", toTake}}, -1));
            current.work =
                photographer.take(job, toTake, [&] { send("{}\n"); }, [&] { send(format({{"refining", index}}, -1)); });
        } catch (const std::exception& failure) {
            current.error = failure.what();
        }
        current.warnings = std::exchange(warnings, {});
        if (previous) send(format(previous->outcome(), -1));
        previous = std::move(current);
    }
    send(format(previous->outcome(), -1));
}

class Batch {
public:
    Batch(const RenderRequest& request, const Shots& shots, std::vector<Job> jobs)
        : request_(request), shots_(shots), jobs_(std::move(jobs)), report_(request),
          progress_(jobs_.size() * shots.count()) {
        for (std::size_t index = 0; index < jobs_.size(); ++index) remaining_[index] = std::nullopt;
    }

    int run(const Work& work) {
        while (!remaining_.empty()) {
            started_ = remaining_.begin()->first;
            const auto cause = runIsolated(
                work, orders(), [this](const std::string& line) { receive(Json::parse(line)); },
                request_.batch.timeout);
            if (cause && remaining_.contains(started_))
                finish(started_, {{"status", "failed"}, {"error", toText(jobs_[started_].model) + ": " + *cause}});
        }
        return report_.hasFailure() ? fileOrDeviceProblem : 0;
    }

private:
    /// Jobs by their index, each with its shots once a child has started it. The next child takes the same ones, since
    /// it would otherwise skip what the last one drew but did not live to report.
    using Plans = std::map<std::size_t, std::optional<std::vector<int>>>;

    [[nodiscard]] Json orders() const {
        Json jobs = Json::array();
        for (const auto& [index, shots] : remaining_) {
            const auto& [model, output] = jobs_[index];
            jobs.push_back({{"index", index}, {"model", toText(model)}, {"output", toText(output)}});
            if (shots) jobs.back()["shots"] = *shots;
        }
        return {{"collectsWarnings", report_.hasLines()}, {"jobs", std::move(jobs)}};
    }

    void receive(const Json& message) {
        // This only shows that a long picture has not hung.
        if (message.contains("refining")) return;
        if (message.contains("finished")) return finish(message["finished"], message["outcome"]);
        if (message.contains("started")) {
            started_ = message["started"];
            remaining_[started_] = message["shots"].get<std::vector<int>>();
            // Those that are skipped, or fall to another shard, count as done.
            pictures_ = (started_ + 1) * shots_.count() - message["shots"].size();
        } else {
            ++pictures_;
        }
        progress_.show(pictures_);
    }

    void finish(std::size_t index, const Json& outcome) {
        remaining_.erase(index);
        progress_.hide();
        report_.add(jobs_[index].model, outcome);
    }

    const RenderRequest& request_;
    const Shots& shots_;
    std::vector<Job> jobs_;
    Report report_;
    Plans remaining_;
    std::size_t started_ = 0, pictures_ = 0;
    ProgressBar progress_;
};

[[noreturn]] void refuseOutput(const RenderRequest& request, const std::string& reason) {
    throw Error(ErrorCode::InvalidArgument, request.output + ": " + reason);
}

void checkPipe(const RenderRequest& request, const Shots& shots) {
    if (namesManyModels(request) || shots.isSequence())
        refuseOutput(request, "standard output takes one picture; name a file or a folder for more");
    if (PictureFiles({}, {}, request).hasData() || request.settings.outputs.color == ColorOutput::None)
        refuseOutput(request, "standard output takes only the colour, and linear light only with --format exr");
    if (request.batch.report == "/dev/stdout") refuseOutput(request, "the report cannot go to standard output too");
    if (request.batch.skipExisting) refuseOutput(request, "--skip-existing needs files to look at");
    if (isTerminal(stdout))
        refuseOutput(request, "standard output is a terminal; send the picture to a file or to another program");
}

/// Finds out, before any model is loaded, whether its picture could be saved.
void checkPictureFormat(const RenderRequest& request) {
    const std::string extension = pictureExtension(request);
    const auto isJpeg = [](const std::string& each) { return each == ".jpg" || each == ".jpeg"; };
    if (request.format && "." + *request.format != extension && !(isJpeg("." + *request.format) && isJpeg(extension)))
        refuseOutput(request, "its extension is not that of --format " + *request.format);
    if (request.settings.outputs.color != ColorOutput::Srgb) return;
    if (request.settings.background.kind == Background::Kind::Transparent && (isJpeg(extension) || extension == ".hdr"))
        refuseOutput(request, extension + " has no alpha for a transparent background; use .png, .webp or .exr");

    ResourceManager resources = request.loading.makeResources();
    const bool isNamed = !isPiped(request) && !namesManyModels(request);
    const std::filesystem::path name = toPath(isNamed ? request.output : "picture" + extension);
    // The library's refusal names the formats that this build has.
    if (!resources.canSave<Image>(name))
        static_cast<void>(resources.saveToMemory(Image({1, 1, 1}, std::vector<std::byte>(1)), name));
}

} // namespace

int render(const RenderRequest& asked) {
    checkPictureFormat(asked);
    RenderRequest request = asked;
    // OpenEXR is for the light itself, before tone mapping.
    if (request.settings.outputs.color == ColorOutput::Srgb && pictureExtension(request) == ".exr")
        request.settings.outputs.color = ColorOutput::Linear;

    const Shots shots(request);
    const Work work = [&](const Json& orders, const SendLine& send) { takePictures(request, shots, orders, send); };
    serveIfWorker(work);
    if (isPiped(request)) checkPipe(request, shots);
    const std::vector<Job> jobs = listJobs(request);
    if (!namesManyModels(request)) return Batch(request, shots, jobs).run(work);
    std::vector<Job> share;
    for (std::size_t i = request.batch.shard; i < jobs.size(); i += request.batch.shardCount) share.push_back(jobs[i]);
    return Batch(request, shots, std::move(share)).run(work);
}

} // namespace sheaf::cli
