#include "batch/detail_builder.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/geometry/deformation.hpp>
#include <sheaf/geometry/simplification.hpp>

#include <unordered_map>

namespace sheaf {
namespace {

/// Copying this much takes the render thread about a millisecond.
constexpr std::size_t indicesPerTurn = 300'000;

MeshData copyOf(const MeshPart& part) {
    const MeshData& whole = part.mesh->data();
    if (part.indices().size() == whole.indices.size()) return whole;

    MeshData copy;
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    for (const std::uint32_t index : part.indices()) {
        const auto [place, isNew] = places.try_emplace(index, static_cast<std::uint32_t>(places.size()));
        copy.indices.push_back(place->second);
        const auto keep = [&](auto& to, const auto& from) {
            if (!from.empty()) to.push_back(from[index]);
        };
        if (!isNew) continue;
        keep(copy.positions, whole.positions);
        keep(copy.normals, whole.normals);
        keep(copy.tangents, whole.tangents);
        keep(copy.uvs[0], whole.uvs[0]);
        keep(copy.uvs[1], whole.uvs[1]);
        keep(copy.colors, whole.colors);
    }
    return copy;
}

} // namespace

bool DetailBuilder::suits(const MeshPart& part) {
    return part.triangleCount() >= 16 && !isDeformable(part.mesh->data());
}

void DetailBuilder::request(const MeshPart& part, const std::shared_ptr<DetailChain>& chain) {
    waiting_.push_back({{.mesh = part.mesh, .firstIndex = part.firstIndex, .indexCount = part.indexCount}, chain});
}

std::vector<DetailBuilder::Job> DetailBuilder::takeJobs(std::size_t mostIndices) {
    // A job costs something however small it is.
    constexpr std::size_t indicesPerJob = 1000;
    std::vector<Job> jobs;
    for (std::size_t indices = 0; !waiting_.empty() && indices < mostIndices; waiting_.pop_front()) {
        const auto& [part, chain] = waiting_.front();
        if (chain.expired()) continue;
        jobs.push_back({copyOf(part), chain});
        indices += indicesPerJob + part.indices().size();
    }
    return jobs;
}

void DetailBuilder::run(Job& job) const try {
    for (SimplifiedMesh& level : simplify(std::move(job.mesh), [&] { return isCancelled_ || job.chain.expired(); }))
        job.levels.push_back({std::make_shared<Mesh>(std::move(level.mesh)), level.error});
} catch (const std::exception&) {
    // Full detail is still right.
    job.levels.clear();
}

bool DetailBuilder::deliver(std::vector<Job> jobs) {
    for (Job& job : jobs)
        if (const auto chain = job.chain.lock()) *chain = {std::move(job.levels), true};
    return !jobs.empty();
}

bool DetailBuilder::update() {
    if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    const bool hasNews = running_.valid() && deliver(running_.get());
    if (std::vector<Job> jobs = takeJobs(indicesPerTurn); !jobs.empty()) {
        running_ = std::async(std::launch::async, [this, jobs = std::move(jobs)]() mutable {
            for (Job& job : jobs) run(job);
            return std::move(jobs);
        });
    }
    return hasNews;
}

bool DetailBuilder::finish() {
    bool hasNews = false;
    while (!waiting_.empty()) {
        std::vector<Job> jobs = takeJobs(30 * indicesPerTurn);
        parallelFor(jobs.size(), [&](std::size_t i) { run(jobs[i]); });
        hasNews = deliver(std::move(jobs)) || hasNews;
    }
    return (running_.valid() && deliver(running_.get())) || hasNews;
}

} // namespace sheaf
