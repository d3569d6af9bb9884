#include "frame/reference_scenes.hpp"

#include <sheaf/frame/pass.hpp>

namespace sheaf::test {
namespace {

/// The still life at a size that no tile divides.
struct TiledLife : StillLife {
    TiledLife() {
        settings.width = 203;
        settings.height = 150;
    }

    Capture captureWithTiles(int size) {
        if (before) engine.render(scene, *before, settings);
        settings.tiling.tileSize = size;
        return engine.capture(scene, camera, settings);
    }

    /// Where the camera has just been.
    std::optional<Camera> before;
};

/// Notes where each frame lies.
class TileWatcher final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "tile watcher"; }
    void declare(PassPlan& plan) const override { plan.runsAlways(); }
    void run(PassContext& context) override {
        tiles.push_back(context.tile());
        size = context.size;
    }

    std::vector<PictureTile> tiles;
    glm::ivec2 size{0};
};

} // namespace

TEST_CASE_METHOD(TiledLife, "A picture in tiles is the same as one in a piece") {
    // A few pixels lie so close to an edge that rounding decides them.
    int allowedSteps = 2, allowedPixels = 30;
    SECTION("shadows, sky, fog, outlines, caps and wide lines") {
        settings.background = Background::sky();
        settings.fog.density = 0.05f;
        settings.sectionPlanes = {{.point = {0, 0, 0.3}}};
        settings.sectionCaps = {.fill = SectionCaps::Fill::Hatched, .outlineWidth = 4};
        scene.setStyle(box, {.outlined = true});
    }
    SECTION("FXAA, supersampling, no perspective, a vignette and a transparent background") {
        camera.lens = {.projection = Projection::Orthographic, .height = 2.5};
        settings.antiAliasing = AntiAliasing::Fxaa;
        settings.supersampling = 2;
        settings.background = Background::transparent();
        settings.passes = {
            {shader("vignette", "vec4 process(vec2 uv) { return sceneColor(uv) * vec4(uv, 1.0, 1.0); }")}};
    }
    SECTION("what comes from the overview: exposure, bloom, ambient occlusion and glass") {
        // Mipmaps of other sizes blur a little differently in one piece.
        settings.width = 192;
        settings.height = 128;
        settings.autoExposure.enabled = true;
        settings.bloom = 0.2f;
        settings.ambientOcclusion.strength = 1;
        paint->set("baseColor", glm::vec4(1)).set("roughness", 0.5).set("transmission", 1).set("thickness", 0.2);
        allowedSteps = 10;
    }
    SECTION("motion blur") {
        settings.motionBlur = 1;
        before = Camera::lookingAt({0.4, 1.4, 3}, {0.2, 0.6, 0});
    }
    SECTION("traced light, which has other grain") {
        settings.tracing.indirectLight = true;
        settings.antiAliasing = AntiAliasing::None;
        settings.refinement.samples = 4;
        settings.height = 32;
        camera.window = Window{{-0.5, -0.16}, {0.5, 0}};
        allowedSteps = 16;
        allowedPixels = 100;
    }
    const Capture whole = captureWithTiles(0), tiled = captureWithTiles(72);
    CHECK(countDifferent(*whole.color, *tiled.color, allowedSteps) <= allowedPixels);
}

TEST_CASE_METHOD(TiledLife, "Data outputs in tiles are the same, with the motion of nodes and of the camera") {
    settings.outputs = {ColorOutput::None, true, true, true, true, true};
    scene.setStyle(box, {.label = 5});
    RenderView wholeView, tiledView;
    Capture whole, tiled;
    for (int frame = 0; frame < 2; ++frame) {
        camera.transform.translation.x += 0.1;
        scene.setTransform(box, at(0.7, 0.3 + 0.2 * frame));
        settings.tiling.tileSize = 0;
        whole = engine.capture(wholeView, scene, camera, settings);
        settings.tiling.tileSize = 64;
        tiled = engine.capture(tiledView, scene, camera, settings);
    }
    int different = 0, moving = 0;
    for (std::size_t i = 0; i < whole.ids.size(); ++i) {
        moving += whole.motion[i].y < -5;
        different += whole.ids[i] != tiled.ids[i] || whole.labels[i] != tiled.labels[i] ||
                     std::abs(whole.depth[i] - tiled.depth[i]) > 0.01 ||
                     glm::distance(whole.normals[i], tiled.normals[i]) > 0.01 ||
                     glm::distance(whole.motion[i], tiled.motion[i]) > 0.01;
    }
    CHECK(moving > 300);
    CHECK(different <= 10);
}

TEST_CASE_METHOD(Stage, "Tiles tell passes where they lie, and report their progress as one") {
    const auto watcher = std::make_shared<TileWatcher>();
    settings.customPasses = {{PassPoint::AfterToneMapping, watcher}};
    settings.width = settings.height = 200;
    settings.tiling.tileSize = 100;
    std::vector<float> progress;
    settings.refinement.onProgress = [&](float share) {
        progress.push_back(share);
        return true;
    };
    // It lasts for one picture, and so for all its tiles.
    manager.submit(manager.addPart({square(), unlit({red, 1})}), at(0.25, 0.25));
    const Image picture = frames.renderImage(manager, {camera}, settings);

    CHECK(colorAt(picture, 0.7, 0.7) == red);
    CHECK(colorAt(picture, -0.3, -0.3) == black);
    CHECK(manager.instanceCount() == 0);
    CHECK(progress == std::vector{0.25f, 0.5f, 0.75f, 1.f});
    REQUIRE(watcher->tiles.size() == 4);
    CHECK(watcher->tiles[0].wholeSize == glm::ivec2(200));
    CHECK(watcher->tiles[0].corner == glm::ivec2(0, 200 - watcher->size.y));
    CHECK(watcher->tiles[3].corner == glm::ivec2(200 - watcher->size.x, 0));
    checkError([&] { return frames.readImage(); }, ErrorCode::InvalidArgument, {"no picture"});
}

TEST_CASE_METHOD(Stage, "A picture may be wider than the device's textures") {
    settings.width = device->capabilities().maxTextureSize + 100;
    settings.height = 2;
    camera.window = Window{};
    add({square(), unlit({red, 1})}, at(0.5, 0, 0) * Transform(Pose{.scale = {1, 4, 1}}));
    const Image picture = frames.renderImage(manager, {camera}, settings);
    CHECK(picture.width() == settings.width);
    CHECK(picture.pixel(settings.width / 2 - 1, 0).r == 0);
    CHECK(picture.pixel(settings.width / 2, 0).r == 1);
    CHECK(picture.pixel(settings.width - 1, 1).r == 1);
}

TEST_CASE_METHOD(Stage, "A picture that cannot be held is refused before anything is drawn") {
    const auto checkRefusal = [&](const RenderSettings& bad, ErrorCode code, std::string_view word) {
        checkError([&] { return frames.capture(manager, {camera}, bad); }, code, {word});
    };
    checkRefusal({.width = 100'000, .height = 100'000}, ErrorCode::LimitExceeded, "38146 MB");
    checkRefusal({.width = INT32_MAX, .height = INT32_MAX}, ErrorCode::LimitExceeded, "a side");
    checkRefusal({.width = 0}, ErrorCode::InvalidArgument, "cannot be");
    checkRefusal({.tiling = {.memory = 512}}, ErrorCode::InvalidArgument, "tiling.memory");
    checkRefusal({.tiling = {.tileSize = -1}}, ErrorCode::InvalidArgument, "tiling.tileSize");
    CHECK(device->statistics().drawCalls == 0);
}

TEST_CASE("Bloom in tiles looks as its reference picture does", "[pictures]") {
    checkReferencePicture({"tiled_bloom", [](StillLife& life) { life.settings.bloom = 0.3f; },
                           [](StillLife& life) {
                               life.paint->set("emissive", glm::vec3(6, 2, 0.5));
                               life.settings.tiling.tileSize = 80;
                           }});
}

} // namespace sheaf::test
