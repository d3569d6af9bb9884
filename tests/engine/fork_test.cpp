#include "support/forked.hpp"
#include "support/scratch_folder.hpp"
#include "support/stage.hpp"
#include "support/thread_limit.hpp"

#include <atomic>
#include <thread>

namespace sheaf::test {
namespace {

bool failsNamingTheFork(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return std::string_view(error.what()).find("fork") != std::string_view::npos;
    }
    return false;
}

TEST_CASE("In a child that is forked after rendering, engines fail at once, and the parent's goes on") {
    std::optional<Studio> studio(std::in_place);
    studio->scene.add({square(), unlit({red, 1})});
    studio->draw();
    CHECK(succeeds(startChild([&] {
        const bool refusesBoth = failsNamingTheFork([] { static_cast<void>(Engine::headless()); }) &&
                                 failsNamingTheFork([&] { studio->draw(); });
        studio.reset();
        return refusesBoth;
    })));
    CHECK(colorAt(studio->draw()) == red);
}

TEST_CASE("A forked child can load, and does not wait for its parent's background work") {
    const ThreadLimit threads(2);
    const ScratchFolder folder;
    ResourceManager resources;
    addBuiltinLoaders(resources);
    const auto path = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::atomic<bool> hasBegun = false, mayEnd = false;
    std::optional<Task> task(std::in_place, [&] {
        for (hasBegun = true; !mayEnd;) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    while (!hasBegun) std::this_thread::yield();

    CHECK(succeeds(startChild([&] {
        const bool isRefused = failsNamingTheFork([&] { task->wait(); });
        task.reset();
        // ThreadSanitizer allows no thread in the child of a process that has several.
        setThreadLimit(0);
        const Loading<Model> loading = resources.loadInBackground<Model>(path);
        while (!loading.isReady()) std::this_thread::yield();
        return isRefused && loading.get();
    })));
    mayEnd = true;
}

} // namespace
} // namespace sheaf::test
