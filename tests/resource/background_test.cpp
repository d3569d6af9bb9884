#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <semaphore>

namespace sheaf::test {
namespace {

/// Waits in the middle of each load until it is let go.
struct GatedLoader final : IResourceLoader {
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }
    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& /*data*/) const override {
        return extension == ".slow";
    }
    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/, LoadContext& context) const override {
        arrived.release();
        gate.acquire();
        return context.finishModel({.name = "slow"});
    }

    mutable std::binary_semaphore arrived{0}, gate{0};
};

TEST_CASE_METHOD(ResourceFixture,
                 "A load in the background reports progress, can be cancelled, and may outlive its manager") {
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

} // namespace
} // namespace sheaf::test
