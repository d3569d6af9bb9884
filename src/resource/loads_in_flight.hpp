#pragma once

#include "core/fork_count.hpp"
#include "resource/resource_cache.hpp"

#include <sheaf/core/error.hpp>

#include <condition_variable>
#include <functional>
#include <thread>

namespace sheaf {

/// The files that are being loaded now, so that threads which want the same one decode it once.
class LoadsInFlight {
public:
    /// One load, and how it ended.
    struct Flight {
        Flight(ResourceCache::Key wanted, std::optional<FoundFile> first)
            : key(std::move(wanted)), root(std::move(first)) {}

        const ResourceCache::Key key;
        /// The file that the application asked for, which decides what the load may read.
        const std::optional<FoundFile> root;
        const std::thread::id thread = std::this_thread::get_id();
        const std::uint32_t forks = forkCount();

        /// The loads of the files that this one names.
        std::vector<std::shared_ptr<const Flight>> needs;
        std::condition_variable ended;
        bool isOver = false;
        std::shared_ptr<IResource> result;
        std::optional<Error> failure;
    };

    /// Gives what a load equal to `own` gives, and calls `whileWaiting` now and then. If there is none, it runs `load`.
    /// `namer` is the load that needs this one, or null.
    [[nodiscard]] std::shared_ptr<IResource> share(const std::shared_ptr<Flight>& own, Flight* namer,
                                                   const std::function<std::shared_ptr<IResource>()>& load,
                                                   const std::function<void()>& whileWaiting);
    /// Lets no later load share one of that file, or of any file, that has begun.
    void forget(const std::filesystem::path& file);
    void forgetAll();

private:
    /// Null if there is none that can be waited for.
    [[nodiscard]] std::shared_ptr<Flight> findEqual(const Flight& own, const Flight* namer) const;
    void end(Flight& flight);

    std::mutex mutex_;
    std::multimap<std::filesystem::path, std::shared_ptr<Flight>> flights_;
};

} // namespace sheaf
