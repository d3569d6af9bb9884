#include "json.hpp"
#include "photographer.hpp"
#include "process.hpp"

#include <sheaf/core/error.hpp>

#include <fstream>
#include <iostream>
#include <numeric>

// A batch runs in a child process, which tells its parent in JSON lines which job it has started, each picture that it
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
            for (const auto& save : work.saves) save.get();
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

class Batch {
public:
    Batch(const RenderRequest& request, const Shots& shots, std::vector<Job> jobs)
        : request_(request), shots_(shots), jobs_(std::move(jobs)), remaining_(jobs_.size()),
          progress_(jobs_.size() * shots.count()) {
        std::iota(remaining_.begin(), remaining_.end(), 0);
        if (request.batch.report.empty()) return;
        file_.open(toPath(request.batch.report), std::ios::app | std::ios::binary);
        if (!file_) throw Error(ErrorCode::Io, request.batch.report + ": the report cannot be written");
    }

    int run() {
        while (!remaining_.empty()) {
            started_ = remaining_.front();
            const auto cause =
                runIsolated([this, todo = remaining_](const SendLine& send) { work(todo, send); },
                            [this](const std::string& line) { receive(Json::parse(line)); }, request_.batch.timeout);
            if (cause && std::ranges::binary_search(remaining_, started_))
                finish(started_, {{"status", "failed"}, {"error", toText(jobs_[started_].model) + ": " + *cause}});
        }
        return hasFailure_ ? fileOrDeviceProblem : 0;
    }

private:
    void work(const std::deque<std::size_t>& todo, const SendLine& send) const {
        std::vector<std::string> warnings;
        Photographer photographer(request_, shots_, [&](std::string_view message) { warnings.emplace_back(message); });
        std::optional<Unfinished> previous;
        for (const std::size_t index : todo) {
            send(format({{"started", index}}, -1));
            Unfinished current{index};
            try {
                current.work = photographer.take(jobs_[index], [&] { send("{}\n"); });
            } catch (const std::exception& failure) {
                current.error = failure.what();
            }
            current.warnings = std::exchange(warnings, {});
            if (previous) send(format(previous->outcome(), -1));
            previous = std::move(current);
        }
        send(format(previous->outcome(), -1));
    }

    void receive(const Json& message) {
        if (message.contains("finished")) return finish(message["finished"], message["outcome"]);
        started_ = message.value("started", started_);
        pictures_ = message.empty() ? pictures_ + 1 : started_ * shots_.count();
        progress_.show(pictures_);
    }

    void finish(std::size_t index, const Json& outcome) {
        std::erase(remaining_, index);
        progress_.hide();
        if (outcome.contains("error")) {
            hasFailure_ = true;
            std::cerr << "sheaf: " << printable(outcome["error"].get<std::string>()) << '\n';
        }
        Json line{{"model", toText(jobs_[index].model)}};
        line.update(outcome);
        if (!((file_.is_open() ? file_ : std::cout) << format(line, -1) << std::flush))
            throw Error(ErrorCode::Io, "the report cannot be written");
    }

    const RenderRequest& request_;
    const Shots& shots_;
    std::vector<Job> jobs_;
    std::deque<std::size_t> remaining_;
    std::size_t started_ = 0, pictures_ = 0;
    bool hasFailure_ = false;
    ProgressBar progress_;
    std::ofstream file_;
};

void renderOne(const RenderRequest& request, const Shots& shots, const Job& job) {
    Photographer photographer(request, shots, printWarning);
    const ProgressBar progress(photographer.shotsToTake(job).size());
    std::size_t pictures = 0;
    for (const auto& save : photographer.take(job, [&] { progress.show(++pictures); }).saves) save.get();
}

} // namespace

int render(const RenderRequest& request) {
    const Shots shots(request);
    const std::vector<Job> jobs = listJobs(request);
    if (!namesManyModels(request)) {
        if (!request.batch.report.empty()) return Batch(request, shots, jobs).run();
        renderOne(request, shots, jobs.front());
        return 0;
    }
    std::vector<Job> share;
    for (std::size_t i = request.batch.shard; i < jobs.size(); i += request.batch.shardCount) share.push_back(jobs[i]);
    return Batch(request, shots, std::move(share)).run();
}

} // namespace sheaf::cli
