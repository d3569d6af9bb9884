#include "support/resource_fixture.hpp"
#include "support/test.hpp"
#include "support/thread_limit.hpp"

#include <atomic>
#include <semaphore>
#include <thread>

namespace sheaf::test {
namespace {

/// Waits in the middle of each load until it is let go.
struct GatedLoader final : IResourceLoader {
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }
    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
        return extension == ".slow";
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/, LoadContext& context) const override {
        ++loads;
        arrived.release();
        gate.acquire();
        return context.finishModel({.name = "slow"});
    }

    mutable std::counting_semaphore<> arrived{0}, gate{0};
    mutable std::atomic<int> loads = 0;
};

TEST_CASE_METHOD(ResourceFixture,
                 "A load in the background reports progress, can be cancelled, and may outlive its manager",
                 "[threads]") {
    const ThreadLimit threads(2);
    const auto loader = std::make_shared<GatedLoader>();
    resources.addLoader(loader);
    Loading<Model> loading = resources.loadInBackground<Model>(folder.write("a.slow", "data"));
    loader->arrived.acquire();
    CHECK_FALSE(loading.isReady());
    CHECK(loading.progress() > 0);
    CHECK(loading.progress() < 1);

    SECTION("to the end") {
        resources = ResourceManager();
        loader->gate.release();
        CHECK(loading.get()->data().name == "slow");
        CHECK(loading.progress() == 1);
        CHECK(loading.isReady());
    }
    SECTION("cancelled") {
        loading.cancel();
        loader->gate.release();
        checkError([&] { return loading.get(); }, ErrorCode::Cancelled, {"a.slow"});
        checkError([&] { return resources.loadInBackground<Model>(at("absent.obj")).get(); }, ErrorCode::NotFound);
    }
}

TEST_CASE_METHOD(ResourceFixture, "Loads of one file that overlap decode it once", "[threads]") {
    const ThreadLimit threads(2);
    const auto loader = std::make_shared<GatedLoader>();
    resources.addLoader(loader);
    const auto path = folder.write("a.slow", "data");
    std::vector<Loading<Model>> loads;
    loads.reserve(30);
    for (int i = 0; i < 30; ++i) loads.push_back(resources.loadInBackground<Model>(path));
    loader->arrived.acquire();
    // They hold one thread, so other work goes on.
    const Loading<Image> other = resources.loadInBackground<Image>(at("absent.png"));
    while (!other.isReady()) std::this_thread::yield();

    // Another spelling, on a thread of the application's.
    std::shared_ptr<Model> direct;
    std::thread thread([&] { direct = resources.load<Model>(folder.path() / "." / "a.slow"); });
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    loads.front().cancel();
    loader->gate.release(31);
    thread.join();

    checkError([&] { return loads.front().get(); }, ErrorCode::Cancelled, {"a.slow"});
    for (std::size_t i = 1; i < loads.size(); ++i) CHECK(loads[i].get() == direct);
    CHECK(loader->loads == 1);
}

TEST_CASE_METHOD(ResourceFixture, "A load takes over from one that it shared and that was cancelled", "[threads]") {
    const ThreadLimit threads(2);
    const auto loader = std::make_shared<GatedLoader>();
    resources.addLoader(loader);
    Loading<Model> first = resources.loadInBackground<Model>(folder.write("a.slow", "data"));
    loader->arrived.acquire();
    const Loading<Model> second = resources.loadInBackground<Model>(folder.path() / "." / "a.slow");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    first.cancel();
    loader->gate.release(2);
    CHECK(second.get()->data().name == "slow");
}

TEST_CASE_METHOD(ResourceFixture, "With no threads, asking after a load in the background does it") {
    const ThreadLimit threads(0);
    const Loading<Model> loading =
        resources.loadInBackground<Model>(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    CHECK(loading.progress() == 0);
    CHECK(loading.isReady());
    CHECK(loading.get()->data().geometries.size() == 1);
}

} // namespace
} // namespace sheaf::test
