#include "support/scratch_folder.hpp"
#include "support/stage.hpp"

#include <algorithm>
#include <random>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sheaf::test {
namespace {

/// A folder with textured models of eight sizes.
struct Workshop : Studio {
    Workshop() {
        folder.write("paint.mtl", "newmtl paint\nmap_Kd paint.png\n");
        engine.resources().save(*image(1, {{0, 255, 0, 255}}), folder.path() / "paint.png");
        std::string text = "mtllib paint.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\n";
        for (int size = 0; size < 8; ++size) {
            for (int i = 0; i < 1 << size; ++i) text += "f 1/1 2/1 3/1\n";
            files.push_back(folder.write(std::to_string(size) + ".obj", text));
        }
        settings = plainSettings(8);
        settings.shading = Shading::Unlit;
        settings.detailError = 1;
    }

    /// Loads, adds, renders, removes and unloads, with three models alive at a time.
    void churn(int rounds) {
        std::array<NodeId, 3> shown{};
        for (int round = 0; round < rounds; ++round) {
            NodeId& node = shown[random() % shown.size()];
            if (node) scene.remove(node);
            node = scene.add(engine.resources().load<Model>(files[random() % files.size()]));
            engine.render(scene, camera, settings);
            // A software driver keeps memory for the most frames that it has ever had queued.
            engine.renderer().finish();
        }
        REQUIRE(colorAt(engine.readImage()) == green);
        for (const NodeId node : shown) scene.remove(node);
        draw();
    }

    ScratchFolder folder;
    std::vector<std::filesystem::path> files;
    std::mt19937 random{1};
};

TEST_CASE_METHOD(Workshop, "Rounds of loading and unloading leave the device's memory and objects flat") {
    churn(100);
    const Statistics before = engine.renderer().statistics();
    churn(200);
    CHECK(engine.renderer().statistics().liveObjects == before.liveObjects);
    CHECK(engine.renderer().statistics().liveBytes == before.liveBytes);
}

#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
TEST_CASE_METHOD(Workshop, "10,000 rounds leave all memory flat", "[.][soak]") {
    const auto heapBytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    churn(4000);
    const Statistics before = engine.renderer().statistics();
    const std::size_t heapBefore = heapBytes();
    REQUIRE(heapBefore > 0);
    churn(10'000);
    CHECK(engine.renderer().statistics().liveObjects == before.liveObjects);
    CHECK(engine.renderer().statistics().liveBytes == before.liveBytes);
    // The smallest leak in each round would be 320 KB.
    CHECK(heapBytes() < heapBefore + 240'000);
}
#endif

TEST_CASE_METHOD(Studio, "A geometry pool reuses the space of a mesh that has gone, and gives it back") {
    const auto bytes = [&] {
        draw();
        return engine.renderer().statistics().liveBytes;
    };
    scene.add({mesh(makeBox())});
    const std::uint64_t small = bytes();
    NodeId ball = scene.add({mesh(makeSphere(1, 256))});
    const NodeId after = scene.add({mesh(makeBox())});
    const std::uint64_t large = bytes();
    CHECK(large > small + 1'000'000);

    scene.remove(ball);
    bytes();
    ball = scene.add({mesh(makeSphere(0.5f, 256))});
    CHECK(bytes() == large);
    scene.remove(ball);
    scene.remove(after);
    CHECK(bytes() < small + 100'000);
}

TEST_CASE_METHOD(Workshop, "An engine, a scene, a model and a load in flight can go in any order") {
    std::array order{0, 1, 2, 3};
    do {
        std::optional<Engine> ownEngine = makeEngine();
        std::optional<Scene> ownScene(std::in_place);
        auto model = ownEngine->resources().load<Model>(files[7]);
        ownScene->add(model);
        // The second frame starts to build levels of detail.
        for (int frame = 0; frame < 2; ++frame) ownEngine->render(*ownScene, camera, settings);
        std::optional<Loading<Model>> loading = ownEngine->resources().loadInBackground<Model>(files[6]);

        const std::weak_ptr<Mesh> watched = model->data().geometries[0].parts[0].mesh;
        const std::array<std::function<void()>, 4> destroy{[&] { ownEngine.reset(); }, [&] { ownScene.reset(); },
                                                           [&] { model.reset(); }, [&] { loading.reset(); }};
        for (const int which : order) destroy[which]();
        CHECK(watched.expired());
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE_METHOD(Studio, "Nothing to draw, and too much, give a picture or a clear error") {
    const Image empty = engine.renderImage(scene, Camera::framing(scene.bounds()),
                                           {.width = 8, .height = 8, .background = Background::solid(blue)});
    CHECK(colorAt(empty) == blue);

    const int largest = engine.renderer().capabilities().maxTextureSize;
    checkError([&] { engine.render(scene, camera, {.width = 0}); }, ErrorCode::InvalidArgument, {"0x720"});
    checkError([&] { engine.render(scene, camera, {.width = largest + 1}); }, ErrorCode::LimitExceeded, {"too large"});

    // An image that the device cannot hold is scaled down.
    const auto wide = unlit({green, 1});
    wide->setTexture("baseColorMap", {std::make_shared<Image>(ImageFormat{2 * largest + 1, 1, 1},
                                                              std::vector(2 * largest + 1, std::byte{255}))});
    scene.add({square(), wide});
    CHECK(colorAt(draw()) == green);
}

} // namespace
} // namespace sheaf::test
