#include "frame/reference_scenes.hpp"
#include "support/rigs.hpp"

#include <random>

namespace sheaf::test {
namespace {

NodeId addDecal(Scene& scene, const DecalStyle& style, const Transform& place = {}) {
    return scene.add(std::make_shared<Decal>(style), {.transform = place});
}

} // namespace

TEST_CASE_METHOD(Studio, "Decals paint what is inside their boxes, in the order given") {
    scene.add({square(2), unlit({white, 1})});
    addDecal(scene, {.image = image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 0}})});
    addDecal(scene, {.size = {0.2, 2, 1}, .color = {black, 0.5}}, at(-0.45, 0));
    addDecal(scene, {.color = {black, 1}}, at(0, 0, 0.3));
    // Its sides pass through the centres of pixels.
    addDecal(scene, {.size = {0.25, 0.25, 1}, .color = {black, 1}}, at(0.75 + 1.0 / 64, 0.75));
    const Image picture = draw();
    CHECK(colorAt(picture, -0.3, 0.45) == red);
    CHECK(colorAt(picture, 0.45, 0.45) == green);
    CHECK(colorAt(picture, 0.45, -0.45) == white);
    CHECK(colorAt(picture, -0.45, -0.45) == looks(blue * 0.5f));
    CHECK(colorAt(picture, -0.45, 0.8) == looks(white * 0.5f));
    CHECK(colorAt(picture, 0.55, 0.2) == white);
    CHECK(colorAt(picture, 0.625 + 1.0 / 64, 0.75) == looks(white * 0.5f));
}

TEST_CASE_METHOD(Studio, "A decal's fine pattern blurs to its mean at every slant") {
    // Red and clear green, of which none may show.
    std::vector<glm::u8vec4> texels;
    texels.reserve(512 * 512);
    for (int i = 0; i < 512 * 512; ++i)
        texels.push_back((i + i / 512) % 2 == 0 ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 255, 0, 0));
    const auto pattern = std::make_shared<Image>(ImageFormat{512, 512}, std::as_bytes(std::span(texels)));
    scene.add({mesh(makeSphere(0.9f)), unlit({blue, 1})});
    addDecal(scene, {.size = {2, 2, 4}, .image = pattern, .fadeDegrees = 180, .limitDegrees = 180},
             Transform::lookingAt({0, 0, 0}, {1, 2, -1}));
    const Image picture = draw();
    int wrong = 0;
    for (int row = -18; row < 18; ++row)
        for (int column = -18; column < 18; ++column)
            if (!(colorAt(picture, column / 32.0, row / 32.0) == looks({0.5, 0, 0.5}, 0.03))) ++wrong;
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(Studio, "A decal fades on steep faces, keeps to its layers, and lands on skinned meshes") {
    const auto addTurnedSquare = [&](double x, double degrees) {
        const glm::dvec3 place(x, -0.6, 0), away(0, std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)));
        return scene.add({square(0.4f), unlit({white, 1})}, {.transform = Transform::lookingAt(place, place + away)});
    };
    addTurnedSquare(-0.75, 0);
    // Halfway between the cosines of 0 and 60 degrees.
    addTurnedSquare(-0.25, 41.41);
    addTurnedSquare(0.25, 65);
    const NodeId car = addTurnedSquare(0.75, 0);
    scene.setStyle(car, {.layers = 2});
    scene.play(scene.add(bendingArm(unlit({white, 1}))), "bend", {.time = 1});
    addDecal(scene, {.size = {2, 2, 2}, .color = {red, 1}, .fadeDegrees = 0, .limitDegrees = 60, .receivers = ~2U});

    const Image picture = draw();
    CHECK(colorAt(picture, -0.75, -0.6) == red);
    CHECK(colorAt(picture, -0.25, -0.6) == looks({1, 0.5, 0.5}));
    CHECK(colorAt(picture, 0.25, -0.6) == white);
    CHECK(colorAt(picture, 0.75, -0.6) == white);
    CHECK(colorAt(picture, 0, 0.6) == red);
    scene.setStyle(car, {.layers = 64});
    CHECK(colorAt(draw(), 0.75, -0.6) == red);
}

TEST_CASE_METHOD(Studio, "A decal looks as its surface would in that colour, at every edge and in every shadow") {
    settings.antiAliasing = AntiAliasing::Msaa;
    camera = Camera::lookingAt({1, 1, 4}, {0, 0, 0});
    const auto road = std::make_shared<Material>();
    road->set("baseColor", glm::vec4(0.8, 0.6, 0.1, 1)).set("roughness", 0.4);
    scene.add({square(2), road});
    scene.add({mesh(makeSphere(0.3f)), road}, {.transform = at(0, 0, 0.8)});
    scene.add(whiteSun().light, {.transform = Transform::lookingAt({-1, 1, 2}, {0, 0, 0})});
    const Image painted = draw();

    road->set("baseColor", glm::vec4(blue, 1)).set("roughness", 1);
    addDecal(
        scene,
        {.size = {4, 4, 4}, .color = {0.8, 0.6, 0.1, 1}, .roughness = 0.4f, .fadeDegrees = 180, .limitDegrees = 180});
    CHECK(countDifferent(draw(), painted, 1) == 0);
}

TEST_CASE_METHOD(Stage,
                 "A thousand decals with images of many sizes each land in their place, in no draw of their own") {
    settings.width = settings.height = 8;
    const glm::dvec3 farOut(-3e6, 5e6, 0);
    camera = Camera::lookingAt(farOut + glm::dvec3(9, -14, 45), farOut);
    add({square(60), unlit({white, 1})}, Transform::at(farOut));

    std::mt19937 random(7);
    std::vector<PlacedDrawable> decals;
    std::vector<glm::vec3> colors;
    std::vector<std::shared_ptr<Decal>> kinds;
    for (int kind = 0; kind < 40; ++kind) {
        colors.emplace_back(random() % 2, random() % 2, 0);
        const ImageFormat format{static_cast<int>(1 + random() % 90), static_cast<int>(1 + random() % 90), 3};
        const std::vector<glm::u8vec3> pixels(std::size_t(format.width) * format.height, colors.back() * 255.f);
        kinds.push_back(std::make_shared<Decal>(DecalStyle{
            .size = {0.7, 0.7, 1}, .image = std::make_shared<Image>(format, std::as_bytes(std::span(pixels)))}));
    }
    const auto render = [&] { frames.render(manager, {.view = camera, .drawables = decals}, settings); };
    for (int i = 0; i < 1024; ++i) {
        const glm::ivec2 cell(i % 32 - 16, i / 32 - 16);
        decals.push_back({kinds[i % kinds.size()], Transform::at(farOut + glm::dvec3(cell, 0) * 0.75)});
        // The first images arrive one by one.
        if (i < 20) render();
    }
    settings.width = settings.height = 256;
    render();
    device->resetStatistics();
    render();
    CHECK(device->statistics().drawCalls == 1);

    const Image picture = frames.readImage();
    int wrong = 0;
    for (std::size_t i = 0; i < decals.size(); ++i) {
        const glm::dvec3 seen = camera.transform.inverse().apply(decals[i].transform.translation);
        const glm::dvec2 place = glm::dvec2(seen) / -seen.z / std::tan(glm::radians(20.0));
        if (!(colorAt(picture, place.x, place.y) == looks(colors[i % kinds.size()]))) ++wrong;
    }
    CHECK(wrong == 0);
}

TEST_CASE("Decals look as their reference picture does", "[pictures]") {
    checkReferencePicture({"decals", [](StillLife& life) {
                               constexpr glm::u8vec4 paint(255, 210, 20, 255), none(0);
                               const auto cross = image(3, {none, paint, none, paint, paint, paint, none, paint, none});
                               addDecal(life.scene, {.size = {0.7, 0.7, 1}, .image = cross},
                                        Transform::lookingAt({-0.3, 0.75, 0.5}, {-0.35, 0.6, 0}));
                               addDecal(life.scene, {.size = {0.2, 2.4, 1.5}, .color = {0.1, 0.7, 0.2, 1}},
                                        Transform::lookingAt({0.6, 0, 0.2}, {0.6, -1, 0.2}, {1, 0, -3}));
                           }});
}

} // namespace sheaf::test
