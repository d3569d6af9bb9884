#pragma once

#include "batch/storage/shared_cache.hpp"
#include "resource/mesh_read_lock.hpp"

#include <sheaf/core/parallel.hpp>
#include <sheaf/resource/geometry_object.hpp>

#include <atomic>
#include <list>
#include <optional>
#include <tuple>
#include <utility>

namespace sheaf {

/// Makes something from meshes, off the render thread. mesh_products.hpp has the kinds of `Product`.
template <class Product>
class MeshWorker {
public:
    MeshWorker() = default;
    MeshWorker(const MeshWorker&) = delete;
    MeshWorker& operator=(const MeshWorker&) = delete;
    ~MeshWorker() { isCancelled_ = true; }

    /// A later `update` fills in the product's `made`, unless it has gone by then.
    void request(const MeshPart& part, const std::shared_ptr<Product>& product) {
        waiting_.push_back({part.mesh, part.firstIndex, static_cast<std::uint32_t>(part.indices().size()), product});
    }

    /// Takes in finished work and starts more.
    void update() {
        if (task_ && !task_->isDone()) return;
        collect();
        // With no thread, a turn is part of a frame.
        running_ = takeJobs(threadLimit() > 0 ? indicesPerTurn : indicesPerTurn / 20);
        if (running_.empty()) return;
        task_.emplace([this] {
            for (Job& job : running_) run(job);
        });
    }

    /// Does all that has been asked for, on every core.
    void finish() {
        while (!waiting_.empty()) {
            std::vector<Job> jobs = takeJobs(30 * indicesPerTurn);
            parallelFor(jobs.size(), [&](std::size_t i) { run(jobs[i]); });
            deliver(std::move(jobs));
        }
        collect();
    }

private:
    /// So that the first products arrive soon.
    static constexpr std::size_t indicesPerTurn = 300'000;

    struct Job {
        std::weak_ptr<Mesh> mesh;
        std::uint32_t firstIndex, indexCount;
        std::weak_ptr<Product> product;
        typename decltype(Product::made)::value_type made;
    };

    std::vector<Job> takeJobs(std::size_t mostIndices) {
        // A job costs something however small it is.
        constexpr std::size_t indicesPerJob = 1000;
        std::vector<Job> jobs;
        for (std::size_t indices = 0; !waiting_.empty() && indices < mostIndices; waiting_.pop_front()) {
            if (waiting_.front().product.expired()) continue;
            indices += indicesPerJob + waiting_.front().indexCount;
            jobs.push_back(std::move(waiting_.front()));
        }
        return jobs;
    }

    /// If the mesh has changed since the request, the product is dropped before anything uses it.
    void run(Job& job) const try {
        typename Product::Input copy;
        if (const std::shared_ptr<Mesh> mesh = job.mesh.lock()) {
            const MeshReadLock lock(*mesh);
            copy = Product::inputFrom({.mesh = mesh, .firstIndex = job.firstIndex, .indexCount = job.indexCount});
        }
        job.made = Product::make(std::move(copy), [&] { return isCancelled_ || job.product.expired(); });
    } catch (const std::exception&) {
        // The mesh as it is, is still right.
        job.made = {};
    }

    void collect() {
        if (!task_) return;
        task_->wait();
        task_.reset();
        deliver(std::exchange(running_, {}));
    }

    static void deliver(std::vector<Job> jobs) {
        for (Job& job : jobs)
            if (const auto product = job.product.lock()) product->made = std::move(job.made);
    }

    std::list<Job> waiting_;
    std::vector<Job> running_;
    std::atomic<bool> isCancelled_ = false;
    /// Last, so that it is waited for while the rest still stands.
    std::optional<Task> task_;
};

/// One kind of product, shared by the parts that have the same triangles.
template <class Product>
class MeshProducts {
public:
    /// Asks the worker for it, unless another part has. No two meshes, or versions of one, have the same revision.
    std::shared_ptr<Product> acquire(const MeshPart& part, std::uint64_t meshRevision) {
        auto product = products_.acquire({meshRevision, part.firstIndex, part.indexCount});
        if (product.use_count() == 1) worker.request(part, product);
        return product;
    }

    template <class Visit>
    void forEach(const Visit& visit) const {
        products_.forEach(visit);
    }

    MeshWorker<Product> worker;

private:
    SharedCache<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>, Product> products_;
};

} // namespace sheaf
