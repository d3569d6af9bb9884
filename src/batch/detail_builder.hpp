#pragma once

#include <sheaf/resource/geometry_object.hpp>

#include <atomic>
#include <future>
#include <list>

namespace sheaf {

/// The levels of detail of one range of one mesh.
struct DetailChain {
    std::vector<DetailLevel> levels;
    bool isBuilt = false;
};

/// Simplifies meshes off the render thread.
class DetailBuilder {
public:
    DetailBuilder() = default;
    DetailBuilder(const DetailBuilder&) = delete;
    DetailBuilder& operator=(const DetailBuilder&) = delete;
    ~DetailBuilder() { isCancelled_ = true; }

    /// Whether a part has enough triangles to be worth it, and no way to change its shape.
    [[nodiscard]] static bool suits(const MeshPart& part);
    /// The chain is filled in by a later `update`, unless it has gone by then.
    void request(const MeshPart& part, const std::shared_ptr<DetailChain>& chain);
    /// Takes in finished work and starts more. Returns whether any chain was filled.
    bool update();
    /// Does all that has been asked for, on every core.
    bool finish();
    [[nodiscard]] bool isIdle() const { return waiting_.empty() && !running_.valid(); }

private:
    struct Request {
        MeshPart part;
        std::weak_ptr<DetailChain> chain;
    };
    /// With its own copy of the geometry, since the mesh may change meanwhile.
    struct Job {
        MeshData mesh;
        std::weak_ptr<DetailChain> chain;
        std::vector<DetailLevel> levels;
    };

    std::vector<Job> takeJobs(std::size_t mostIndices);
    void run(Job& job) const;
    static bool deliver(std::vector<Job> jobs);

    std::list<Request> waiting_;
    std::atomic<bool> isCancelled_ = false;
    /// Last, so that it is waited for while the rest still stands.
    std::future<std::vector<Job>> running_;
};

} // namespace sheaf
