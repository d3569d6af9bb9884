#include "frame/reference_scenes.hpp"

#include <random>

namespace sheaf::test {
namespace {

/// Plain squares, whose colours can be worked out.
ParticleStyle plainParticleStyle(Lighting lighting = Lighting::Unlit) {
    return {.lighting = lighting, .image = image(1, {{255, 255, 255, 255}})};
}

std::shared_ptr<Particles> addParticles(Scene& scene, const std::vector<Particle>& all,
                                        const ParticleStyle& style = plainParticleStyle()) {
    const auto particles = std::make_shared<Particles>(style);
    particles->set(all);
    scene.add(particles);
    return particles;
}

} // namespace

TEST_CASE_METHOD(Studio, "A particle has its place, size, rotation, frame and stretch") {
    const auto sheet = image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}});
    const auto particles = addParticles(scene, {{.position = {0.25, 0, 0}}}, {Lighting::Unlit, sheet});
    Image picture = draw();
    CHECK(colorAt(picture, -0.2, 0.45) == red);
    CHECK(colorAt(picture, 0.7, -0.45) == yellow);
    CHECK(colorAt(picture, -0.3, 0) == black);
    CHECK(colorAt(picture, 0, 0.55) == black);
    particles->set(std::vector<Particle>{{.rotationDegrees = 90}});
    CHECK(colorAt(draw(), -0.45, 0.45) == green);

    particles->setStyle({.lighting = Lighting::Unlit, .image = sheet, .frames = {2, 2}, .stretch = 0.5f});
    particles->set(std::vector<Particle>{{.position = {-0.6, 0.6, 0}, .size = 0.3f, .frame = 2},
                                         {.position = {0.6, 0.6, 0}, .size = 0.3f, .frame = 3.25f},
                                         {.size = 0.2f, .frame = -3, .velocity = {2, 0, 0}}});
    picture.assign(draw());
    CHECK(colorAt(picture, -0.6, 0.6) == blue);
    CHECK(colorAt(picture, 0.6, 0.6) == looks({1, 0.75, 0}));
    CHECK(colorAt(picture, 0.55, 0) == green);
    CHECK(colorAt(picture, 0.65, 0) == black);
    CHECK(colorAt(picture, 0, 0.15) == black);

    sheet->assign(*image(4, std::initializer_list<glm::u8vec4>{{0, 0, 255, 255}, {}, {}, {}}));
    particles->setStyle({Lighting::Unlit, sheet});
    CHECK(colorAt(draw(), -0.09, 0) == looks(blue, 0.1));
}

TEST_CASE_METHOD(Stage, "Particles of several systems blend from back to front, in one draw") {
    settings.outputs.color = ColorOutput::Linear;
    std::mt19937 random(3);
    const auto any = [&] { return static_cast<float>(random() % 1000) / 1000; };
    std::vector<Particle> all(30);
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = {.position = {0, 0, static_cast<float>(i) / 10 - 1}, .color = {any(), any(), any(), any() / 2}};
    const std::vector<Particle> backToFront = all;
    std::ranges::shuffle(all, random);

    const glm::dvec3 farOut(7e6, 0, -4e6);
    std::vector<PlacedDrawable> systems;
    for (std::size_t first = 0; first < all.size(); first += 10) {
        const auto particles = std::make_shared<Particles>(plainParticleStyle());
        particles->set(std::span(all).subspan(first, 10), farOut / 2.0);
        systems.push_back({particles, Transform::at(farOut / 2.0)});
    }
    const auto blended = [](auto first, const auto& end) {
        glm::vec3 color(0);
        for (; first != end; ++first) color = glm::mix(color, glm::vec3(first->color), first->color.a);
        return Near(color, 0.005);
    };
    const auto drawFrom = [&](double z, Projection projection) {
        camera = Camera::lookingAt(farOut + glm::dvec3(0, 0, z), farOut, {projection});
        frames.render(manager, {.view = camera, .drawables = systems}, settings);
    };
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        drawFrom(6, projection);
        CHECK(glm::vec3(frames.readImage().pixel(32, 32)) == blended(backToFront.begin(), backToFront.end()));
        drawFrom(-6, projection);
        CHECK(glm::vec3(frames.readImage().pixel(32, 32)) == blended(backToFront.rbegin(), backToFront.rend()));
    }

    device->resetStatistics();
    drawFrom(7, Projection::Orthographic);
    // The other one is tone mapping.
    CHECK(device->statistics().drawCalls == 2);
}

TEST_CASE_METHOD(Studio, "Particles keep their order while the camera turns") {
    // Their depths change places as the camera looks from left to right, and their distances do not.
    addParticles(scene, {{.position = {-0.5, 0, -5}, .size = 3, .color = {red, 1}}});
    addParticles(scene, {{.position = {0.5, 0, -5.05}, .size = 3, .color = {green, 1}}});
    for (const double x : {-0.7, 0.7}) {
        camera = Camera::lookingAt({0, 0, 0}, {x, 0, -5});
        CHECK(colorAt(draw()) == red);
    }
}

TEST_CASE_METHOD(Studio, "A particle fades at a surface and at the camera, however deep the view") {
    camera = Camera::lookingAt({0, 0, 100}, {0, 0, 0}, {.nearPlane = 1e-4});
    scene.add({square(200), unlit({blue, 1})});
    const auto particles = addParticles(scene, {});
    const auto colorWithParticleAt = [&](float z, float size = 8) {
        particles->set(std::vector<Particle>{{.position = {0, 0, z}, .size = size, .color = {red, 1}}});
        return colorAt(draw());
    };
    CHECK(colorWithParticleAt(4.1f) == red);
    CHECK(colorWithParticleAt(2) == looks({0.5, 0, 0.5}));
    CHECK(colorWithParticleAt(-2) == blue);
    CHECK(colorWithParticleAt(95) == looks({0.5, 0, 0.5}));
    CHECK(colorWithParticleAt(98.5f) == blue);

    ParticleStyle hard = plainParticleStyle();
    hard.softness = 0;
    particles->setStyle(hard);
    CHECK(colorWithParticleAt(0.01f) == red);
    CHECK(colorWithParticleAt(-0.01f) == blue);
}

TEST_CASE_METHOD(Studio, "Smoke behind a solid edge leaves it as smooth as it was") {
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.background = Background::solid(white);
    scene.add({square(), unlit({black, 1})}, {.transform = Transform::lookingAt({0, 0, 3}, {0, 0, 0}, {1, 3, 0})});
    const Image onWhite = draw();
    settings.background = Background::solid(black);
    addParticles(scene, {{.size = 3}});
    CHECK(countDifferent(draw(), onWhite, 2) == 0);
}

TEST_CASE_METHOD(Studio, "Smoke is equally bright from every side, and is shadowed") {
    addParticles(scene, {{.color = {1, 0.5, 0.25, 1}}}, plainParticleStyle(Lighting::Lit));
    scene.add(whiteSun().light, {.transform = Transform::lookingAt({1, 0, 0}, {0, 0, 0})});
    const std::vector<glm::vec3> grey(8, glm::vec3(0.2f));
    settings.environment = {
        std::make_shared<Image>(ImageFormat{4, 2, 3, ChannelType::Float32}, std::as_bytes(std::span(grey)))};
    settings.width = settings.height = 33;
    for (const glm::dvec3& eye : {glm::dvec3(5, 0, 0), {-5, 0, 0}, {0, 5, 0}, {1, -2, 4}}) {
        camera = Camera::lookingAt(eye, {0, 0, 0});
        CHECK(colorAt(draw()) == looks(glm::vec3(1, 0.5, 0.25) * (0.5f + 0.2f)));
    }

    camera = flatCamera();
    scene.add({mesh(makeBox({0.1, 2, 2})), matte()}, {.transform = at(0.9, 0)});
    for (const ShadowMethod method : {ShadowMethod::Maps, ShadowMethod::Traced}) {
        settings.shadows.method = method;
        CHECK(colorAt(draw()) == looks(glm::vec3(1, 0.5, 0.25) * 0.2f));
    }
}

TEST_CASE_METHOD(Studio, "Particles add light, and are fogged, cut and tinted by a pane in front of them") {
    scene.add({square(2), unlit({0, 0, 0.5, 1})}, {.transform = at(0, 0, -2)});
    addParticles(scene, {{.position = {-0.5, 0, 0}, .color = {2, 0, 0, 0.25}}}, plainParticleStyle(Lighting::Additive));
    addParticles(scene, {{.position = {0.5, 0, 0}, .color = {green, 1}}});
    CHECK(colorAt(draw(), -0.5) == looks({0.5, 0, 0.5}));

    const NodeId pane = scene.add({square(2), unlit({red, 0.5})}, {.transform = at(0, 0, 1)});
    CHECK(colorAt(draw(), 0.5) == looks({0.5, 0.5, 0}));
    scene.setPosition(pane, {0, 0, -0.1});
    CHECK(colorAt(draw(), 0.5) == green);
    scene.remove(pane);

    const auto glass = matte({1, 0.5, 1});
    glass->set("transmission", 1).set("roughness", 0);
    const NodeId window = scene.add({square(2), glass}, {.transform = at(0, 0, 1)});
    CHECK(colorAt(draw(), 0.5) == looks({0, 0.5, 0}));
    scene.remove(window);

    // Half of the light gets through ten metres, and 43.5% through twelve.
    settings.fog = {.density = 0.0693f, .color = green};
    settings.sectionPlanes = {{.point = {0, 0.25, 0}, .normal = {0, 1, 0}}};
    const Image picture = draw();
    CHECK(colorAt(picture, -0.5) == looks({0.25, 0.565, 0.218}));
    CHECK(colorAt(picture, 0.5, 0.4) == black);
}

TEST_CASE_METHOD(Studio, "Sparks show against a plain or a transparent background") {
    addParticles(scene, {{.color = {red, 0.5}}}, plainParticleStyle(Lighting::Additive));
    settings.background = Background::transparent();
    CHECK(draw().pixel(32, 32) == Near(glm::vec4(red, 0.5), 0.01));
    settings.background = Background::solid(black);
    settings.outputs.color = ColorOutput::Linear;
    CHECK(draw().pixel(32, 32) == Near(glm::vec4(red * 0.5f, 1), 0.01));
}

TEST_CASE("Smoke and sparks look as their reference picture does", "[pictures]") {
    checkReferencePicture({"particles", [](StillLife& life) {
                               const auto smoke = std::make_shared<ParticleEmitter>(Emission{.speed = {0.3f, 0.6f}});
                               smoke->moveTo({0.1, 0.1, 0.6});
                               smoke->advance(3);
                               life.scene.add(smoke);

                               const auto sparks = std::make_shared<ParticleEmitter>(
                                   Emission{.rate = 100,
                                            .life = {0.3f, 0.6f},
                                            .speed = {1.5f, 3},
                                            .gravity = {0, -5, 0},
                                            .sizes = {0.03f},
                                            .colors = {{6, 3, 0.5, 1}, {2, 0.2, 0, 0}}},
                                   ParticleStyle{.lighting = Lighting::Additive, .stretch = 0.06f});
                               sparks->moveTo({0.7, 0.5, 0.2});
                               sparks->advance(1);
                               life.scene.add(sparks);
                           }});
}

} // namespace sheaf::test
