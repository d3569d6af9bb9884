#include "support/stage.hpp"

// What a change to one thing costs the others, and what it must still reach.
namespace sheaf::test {
namespace {

/// A white floor, and over it a card that casts a shadow at x = 0.5.
struct ShadowPlay : Stage {
    ShadowPlay() {
        lights = {whiteSun({0.5, 0, -1})};
        floor->setTexture("baseColorMap", {paint});
        card->setTexture("baseColorMap", {stencil}).setAlphaMode(AlphaMode::Mask);
        add({square(2), floor});
        add({square(0.4f), card}, at(0, 0, 1));
    }
    std::uint64_t drawCalls() {
        draw();
        return device->statistics().drawCalls;
    }

    std::shared_ptr<Image> paint = image(1, {{255, 255, 255, 255}}), stencil = image(1, {{255, 255, 255, 255}});
    std::shared_ptr<Material> floor = matte(), card = matte();
};

TEST_CASE_METHOD(ShadowPlay, "Shadows are drawn again only for changes to what casts them") {
    const std::uint64_t withShadows = drawCalls(), without = drawCalls();
    REQUIRE(without < withShadows);

    paint->setPixels(image(1, {{255, 255, 0, 255}})->pixels());
    CHECK(drawCalls() == without);
    MeshRenderManager other = manager.createSibling();
    other.addInstance(other.addPart({mesh(makeSphere())}), {});
    other.finishUploads();
    CHECK(drawCalls() == without);
    CHECK(colorAt(draw(), 0.5).r < 0.1);

    stencil->setPixels(image(1, {{255, 255, 255, 0}})->pixels());
    CHECK(colorAt(draw(), 0.5).r > 0.5);
    // A picture that is drawn into the mask counts too.
    MeshRenderManager nothing = manager.createSibling();
    FrameRenderer painter(*device);
    manager.showInPlaceOf(stencil, painter.render(nothing, {camera}, plainSettings(1)));
    CHECK(colorAt(draw(), 0.5).r < 0.1);
}

TEST_CASE_METHOD(Stage, "A handle of one manager or renderer is an error in any other") {
    Stage other;
    const PartId part = manager.addPart({square()}), foreignPart = other.manager.addPart({square()});
    manager.addInstance(part, {});
    static_cast<void>(manager.addDeformation());
    const InstanceId foreign = other.manager.addInstance(foreignPart, {});
    checkError([&] { manager.addInstance(foreignPart, {}); }, ErrorCode::StaleHandle);
    checkError([&] { manager.removePart(foreignPart); }, ErrorCode::StaleHandle);
    checkError([&] { manager.setTransform(foreign, {}); }, ErrorCode::StaleHandle);
    checkError([&] { manager.removeDeformation(other.manager.addDeformation()); }, ErrorCode::StaleHandle);
    CHECK(manager.instanceCount() == 1);

    const Owned<TextureId> own = device->createTexture({}), foreignTexture = other.device->createTexture({});
    checkError([&] { device->generateMipmaps({foreignTexture}); }, ErrorCode::StaleHandle);
}

TEST_CASE_METHOD(Stage, "Levels of detail leave a cut-out that is made by vertex alpha as it is") {
    MeshData leaves = makeSphere(0.9f, 128);
    for (const glm::vec3& place : leaves.positions)
        leaves.colors.emplace_back(1, 1, 1, 0.5f + 0.1f * std::sin(20 * place.x) * std::sin(17 * place.y));
    const auto material = unlit({white, 1});
    material->setAlphaMode(AlphaMode::Mask);
    add({mesh(std::move(leaves)), material});
    settings.occlusionCulling = false;
    const Image exact = draw();
    const std::uint64_t allTriangles = device->statistics().triangles;

    settings.detailError = 1;
    manager.settle();
    CHECK(countDifferent(draw(), exact) == 0);
    // Where the alpha cuts nothing, the same mesh has levels.
    material->setAlphaMode(AlphaMode::Opaque);
    manager.settle();
    draw();
    CHECK(device->statistics().triangles < allTriangles / 4);
}

} // namespace
} // namespace sheaf::test
