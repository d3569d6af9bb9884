#include "support/passes.hpp"
#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Stage,
                 "10,000 objects of 100 meshes and 50 materials take few calls, and look as if drawn one by one") {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<std::shared_ptr<Mesh>> meshes(100);
    std::vector<std::shared_ptr<Material>> materials(50);
    for (int i = 0; i < 100; ++i)
        meshes[i] = mesh(i % 2 == 0 ? makeBox({between(0.2f, 1), 0.5f, 0.7f}) : makeCone(0.4f, 0.9f, 3 + i % 5));
    for (int i = 0; i < 50; ++i) materials[i] = matte({between(0, 1), between(0, 1), between(0, 1)});

    // A second manager gets the objects one at a time.
    MeshRenderManager single = manager.createSibling();
    std::vector<std::pair<PartId, Transform>> objects;
    std::map<std::pair<int, int>, std::pair<PartId, PartId>> parts;
    for (int i = 0; i < 10'000; ++i) {
        const std::pair<int, int> kind(random() % 100, random() % 50);
        const MeshPart part{meshes[kind.first], materials[kind.second]};
        if (!parts.contains(kind)) parts[kind] = {manager.addPart(part), single.addPart(part)};
        const int column = i % 100, row = i / 100;
        const Pose pose{{(column - 49.5) / 50, (row - 49.5) / 50, between(-1, 1)},
                        glm::angleAxis(between(0, 6), glm::normalize(glm::vec3(1, 2, 3))),
                        glm::vec3(i % 7 == 0 ? -0.018f : 0.018f, 0.02f, 0.015f)};
        manager.addInstance(parts[kind].first, pose);
        objects.emplace_back(parts[kind].second, pose);
    }
    settings = plainSettings(400);
    settings.shadows.enabled = false;
    lights = {whiteSun({0.3f, -0.4f, -1})};
    camera.lens.nearPlane = 1;
    camera.lens.farPlane = 21;
    const Image batched = draw();
    // A software driver is spared the few that fall between the pixels.
    CHECK(device->statistics().instances > 9'900);
    CHECK(device->statistics().drawCalls <= (device->capabilities().multiDraw ? 4 : 200));

    const auto drawOneByOne = [&](PassContext& context) {
        context.begin({.colors = {context.output(FrameTexture::color)},
                       .depth = context.scratch({TextureFormat::Depth32Float}),
                       .clearColor = glm::vec4(0, 0, 0, 1),
                       .clearDepth = 0});
        DrawList list;
        for (const auto& [part, world] : objects) {
            single.submit(part, world);
            single.cull({.origin = camera.transform.translation}, list);
            single.draw(list, context.scenePass(DrawPass::Kind::Color));
            single.endFrame();
        }
    };
    const auto replacesColor = [](PassPlan& plan) {
        plan.creates(FrameTexture::color, {});
        plan.drawsLit();
    };
    settings.customPasses = {{PassPoint::AfterToneMapping, makePass("one by one", replacesColor, drawOneByOne)}};
    CHECK(countDifferent(batched, draw(), 1) == 0);
    CHECK(device->statistics().drawCalls == 10'000);
    settings.customPasses.clear();
    CHECK(countDifferent(batched, draw()) == 0);
    manager = manager.createSibling();
    CHECK(countDifferent(batched, draw()) > 40'000);
}

TEST_CASE_METHOD(Stage, "Retained instances stay, move and go; submitted ones last a frame") {
    const PartId part = manager.addPart({square(0.5f), unlit({red, 1})});
    const InstanceId kept = manager.addInstance(part, at(-0.5, 0));
    manager.submit(part, at(0.5, 0));
    const Image first = draw();
    CHECK(colorAt(first, -0.5) == red);
    CHECK(colorAt(first, 0.5) == red);

    manager.setTransform(kept, at(0, 0.5));
    const Image second = draw();
    CHECK(colorAt(second, 0, 0.5) == red);
    CHECK(colorAt(second, -0.5) == black);
    CHECK(colorAt(second, 0.5) == black);

    manager.removeInstance(kept);
    CHECK(colorAt(draw(), 0, 0.5) == black);
    CHECK(manager.instanceCount() == 0);
}

TEST_CASE_METHOD(Stage, "A stale part or instance is an error, also once its slot is used again") {
    const PartId part = manager.addPart({square()});
    const InstanceId instance = manager.addInstance(part, {});
    manager.removePart(part);
    add({square(), unlit({green, 1})});
    checkError([&] { manager.setTransform(instance, {}); }, ErrorCode::StaleHandle, {"instance"});
    checkError([&] { manager.addInstance(part, {}); }, ErrorCode::StaleHandle, {"part"});
    checkError([&] { manager.removeInstance({}); }, ErrorCode::StaleHandle);
    CHECK(colorAt(draw()) == green);
}

TEST_CASE_METHOD(Stage, "Only what is in view and within its draw distance is drawn") {
    camera = Camera::lookingAt({0, 0, 0}, {0, 0, -1}, {.fovDegrees = 90});
    const PartId anywhere = manager.addPart({square(0.2f)});
    const PartId nearby = manager.addPart({.mesh = square(0.2f), .drawDistance = 20});
    for (const Transform& outside : {at(0, 0, 5), at(6, 0, -5), at(-6, 0, -5), at(0, 6, -5), at(0, -6, -5)})
        manager.addInstance(anywhere, outside);
    manager.addInstance(anywhere, at(5.05, 0, -5));
    manager.addInstance(anywhere, at(0, 0, -21));
    manager.addInstance(nearby, at(1, 0, -19));
    manager.addInstance(nearby, at(-1, 0, -21));
    draw();
    CHECK(device->statistics().instances == 3);
}

TEST_CASE_METHOD(Stage, "Blended parts go back to front, whatever the order of adding") {
    std::array layers{std::pair(red, 0.0), std::pair(green, 1.0), std::pair(blue, 2.0)};
    std::ranges::shuffle(layers, std::mt19937(GENERATE(1, 2, 3, 4)));
    for (const auto& [color, z] : layers) add({square(), unlit({color, 0.5})}, at(0, 0, z));
    CHECK(colorAt(draw()) == looks({0.125, 0.25, 0.5}));
}

TEST_CASE_METHOD(Stage, "The far side of a see-through shell is drawn first") {
    MeshData shell = makeBox();
    for (const glm::vec3& position : shell.positions) shell.colors.emplace_back(position.z > 0 ? red : blue, 1);
    const auto material = unlit({1, 1, 1, 0.5});
    material->setDoubleSided(true);
    add({mesh(shell), material});
    CHECK(colorAt(draw()) == looks({0.5, 0, 0.25}));
}

TEST_CASE_METHOD(Stage, "A mirrored instance shows its front, lit as it should be") {
    lights = {whiteSun()};
    add({square(), matte()}, Pose{.scale = {-1, 1, 1}});
    CHECK(colorAt(draw()) == looks(white));
}

TEST_CASE_METHOD(Stage, "Normals stay upright on a surface that is scaled unevenly") {
    // Squashing X by half turns a slope of 1 into a slope of 2.
    lights = {whiteSun()};
    add({mesh(makePlane({.normal = {1, 0, 1}})), matte()}, Pose{.scale = {0.5, 1, 1}});
    CHECK(colorAt(draw()) == looks(glm::vec3(1 / std::sqrt(5.f))));
}

TEST_CASE_METHOD(Stage, "Tints and material overrides keep the batch, and layers choose what is seen") {
    const PartId part = manager.addPart({square(0.4f), unlit({white, 1})});
    manager.addInstance(part, at(-0.6, 0), {.tint = {red, 1}});
    const InstanceId middle = manager.addInstance(part, {}, {.material = unlit({green, 1})});
    manager.addInstance(part, at(0.6, 0), {.tint = {blue, 1}, .layers = 4});
    const Image all = draw();
    CHECK(device->statistics().drawCalls == 1);
    CHECK(colorAt(all, -0.6) == red);
    CHECK(colorAt(all) == green);
    CHECK(colorAt(all, 0.6) == blue);

    manager.setOptions(middle, {});
    camera.layers = 3;
    const Image some = draw();
    CHECK(colorAt(some) == white);
    CHECK(colorAt(some, 0.6) == black);
    CHECK(manager.partCount() == 1);
}

TEST_CASE_METHOD(Stage, "Parts draw their own ranges of one mesh") {
    const auto shared = square(2);
    add({.mesh = shared, .material = unlit({red, 1}), .indexCount = 3});
    add({.mesh = shared, .material = unlit({green, 1}), .firstIndex = 3});
    const Image picture = draw();
    const glm::vec3 top = colorAt(picture, 0, 0.9), bottom = colorAt(picture, 0, -0.9);
    CHECK(top + bottom == yellow);
    CHECK(top != yellow);
    CHECK(bottom != yellow);
}

TEST_CASE_METHOD(Stage, "Meshes, images and materials can change every frame") {
    const auto shape = square(0.5f);
    const auto picture = image(1, {{255, 0, 0, 255}});
    const auto material = unlit({white, 1});
    material->setTexture("baseColorMap", {picture});
    add({shape, material}, at(1.5, 0));
    CHECK(colorAt(draw(), 0.9) == black);

    shape->setData(makeSphere(1));
    CHECK(colorAt(draw(), 0.9) == red);
    picture->setPixels(image(1, {{255, 255, 0, 255}})->pixels());
    CHECK(colorAt(draw(), 0.9) == yellow);
    material->set("baseColor", glm::vec4(green, 1));
    CHECK(colorAt(draw(), 0.9) == green);
    material->set("baseColor", glm::vec4(blue, 0.5)).setTexture("baseColorMap", {}).setAlphaMode(AlphaMode::Blend);
    CHECK(colorAt(draw(), 0.9) == looks(blue / 2.f));
    shape->setData({});
    CHECK(colorAt(draw(), 0.9) == black);
}

TEST_CASE_METHOD(Stage, "A transform that is not finite or has no size hides just its instance") {
    add({square(), unlit({green, 1})});
    const InstanceId broken = add({square(), unlit({red, 1})}, at(std::nan(""), 0, 1));
    add({square(), unlit({red, 1})}, Pose{.position = {0, 0, 1}, .scale = glm::vec3(0)});
    CHECK(colorAt(draw()) == green);
    manager.setTransform(broken, at(0, 0, 1));
    CHECK(colorAt(draw()) == red);
}

TEST_CASE_METHOD(Stage, "Map coordinates give the same picture as the origin") {
    lights = {whiteSun({0.3f, -0.4f, -1})};
    const InstanceId ball = add({mesh(makeSphere(0.01f)), matte()});
    camera = Camera::lookingAt({0, 0, 0.04}, {0, 0, 0});
    const Image home = draw();
    const glm::dvec3 remote(4.5e6, 320.125, -6.1e5);
    manager.setTransform(ball, Transform::at(remote));
    camera.transform.translation += remote;
    settings.shadows.enabled = false;
    CHECK(colorAt(home).r > 0.8);
    CHECK(countDifferent(home, draw(), 2) == 0);
}

TEST_CASE_METHOD(Stage, "Lines have a width, points a size, and billboards face the camera") {
    const auto covered = [&](const MeshPart& part, const Transform& world = {}) {
        const Image empty = draw();
        manager.submit(manager.addPart(part), world);
        return countDifferent(empty, draw());
    };
    const auto material = unlit({white, 1});
    material->set("lineWidth", 6).set("pointSize", 8);
    // Half the picture long, and half a width further at each end.
    const MeshData line{.positions = {{-0.5, 0, 0}, {0.5, 0, 0}}, .indices = {0, 1}, .primitive = Primitive::Lines};
    CHECK(covered({mesh(line), material}) == 6 * (32 + 6));
    // So many pixels have their centres within four of a corner.
    CHECK(covered({mesh({.positions = {{0, 0, 0}}, .indices = {0}, .primitive = Primitive::Points}), material}) == 52);

    const Transform edgeOn = Transform::lookingAt({0, 0, 0}, {1, 0, 0});
    CHECK(covered({square(), material}, edgeOn) == 0);
    material->set("billboard", 1);
    CHECK(covered({square(), material}, edgeOn) == 32 * 32);

    DebugLines lines(2);
    lines.add(Bounds{glm::dvec3(-0.5), glm::dvec3(0.5)});
    lines.show();
    CHECK(covered(lines.part()) == 34 * 34 - 30 * 30);
}

} // namespace
} // namespace sheaf::test
