#include "support/stage.hpp"

#include <random>

namespace sheaf::test {
namespace {

/// A wall, with a small square half a metre in front of it on which the sun shines from the left at 45 degrees.
struct ShadowStage : Stage {
    ShadowStage() { lights = {whiteSun({1, 0, -1})}; }

    const glm::vec3 sunlit{0.7071f};
    std::shared_ptr<Material> casterMaterial = matte();
    InstanceId wall = add({square(2), matte()});
    InstanceId caster = add({square(0.4f), casterMaterial}, at(0, 0, 0.5));
};

TEST_CASE_METHOD(ShadowStage, "The sun's shadow falls where its rays say") {
    const Image picture = draw();
    for (const double x : {0.35, 0.5, 0.65}) CHECK(colorAt(picture, x, 0.15) == black);
    for (const double x : {-0.5, 0.0, 0.25, 0.75}) CHECK(colorAt(picture, x) == looks(sunlit));
    CHECK(colorAt(picture, 0.5, 0.25) == looks(sunlit));

    manager.setTransform(caster, at(-1.3, 0, 1.3));
    CHECK(colorAt(draw()) == black);
    CHECK(colorAt(draw(), 0.5) == looks(sunlit));
}

TEST_CASE_METHOD(ShadowStage, "A lamp's shadow is enlarged by its distance") {
    settings.shadows = {};
    // The caster is half way to the lamp, so its shadow is twice its size and twice as far from the lamp's foot.
    lights = {{{GENERATE(LightType::Point, LightType::Spot), white, 3, 0, 60, 65}, {-0.5, 0, 1}, {0, 0, -1}}};
    const Image picture = draw();
    for (const double x : {0.25, 0.5, 0.83}) CHECK(colorAt(picture, x, 0.33) == black);
    CHECK(colorAt(picture, 0.97).r > 0.1);
    CHECK(colorAt(picture, 0.5, 0.47).r > 0.1);
    CHECK(colorAt(picture, 0.03, 0.33).r > 0.1);
}

TEST_CASE_METHOD(Stage, "A wall is lit when its corners lie exactly in the planes through a point light") {
    // In some of the lamp's six views, such a corner has a `w` of 0.
    const glm::dvec3 lamp =
        GENERATE(glm::dvec3(1, 0, 1), glm::dvec3(-1, 1, 1), glm::dvec3(0, 0, 0.5), glm::dvec3(0, -1, 2));
    CAPTURE(lamp);
    for (const double x : {-0.5, 0.5})
        for (const double y : {-0.5, 0.5}) add({square(), matte()}, at(x, y));
    add({square(20), matte()}, at(lamp.x + 10, lamp.y + 10, -0.5));
    lights = {{{LightType::Point, white, 3}, lamp}};
    const Image shadowed = draw();
    settings.shadows.enabled = false;
    CHECK(countDifferent(shadowed, draw(), 2) == 0);
}

TEST_CASE_METHOD(ShadowStage, "Shadows honour flags, masks and blending") {
    SECTION("the caster's flag") {
        manager.setOptions(caster, {.castShadow = false});
    }
    SECTION("the receiver's flag") {
        manager.setOptions(wall, {.receiveShadow = false});
    }
    SECTION("the light's flag") {
        lights[0].light.castShadow = false;
    }
    SECTION("the setting") {
        settings.shadows.enabled = false;
    }
    SECTION("blending") {
        casterMaterial->setAlphaMode(AlphaMode::Blend);
    }
    SECTION("a mask") {
        casterMaterial->setAlphaMode(AlphaMode::Mask)
            .setTexture("baseColorMap", {image(1, {{255, 255, 255, 255}, {255, 255, 255, 0}}),
                                         {.magnify = Filter::Nearest, .mipmaps = MipFilter::None}});
        CHECK(colorAt(draw(), 0.5, 0.1) == black);
    }
    CHECK(colorAt(draw(), 0.5, -0.1) == looks(sunlit));
}

TEST_CASE_METHOD(ShadowStage, "Glass casts a shadow of the colour that it lets through") {
    const glm::vec3 tint(1, 0.5, 0.1);
    casterMaterial->set("transmission", 1).set("baseColor", glm::vec4(tint, 1));
    CHECK(colorAt(draw(), 0.5) == looks(sunlit * tint));
    CHECK(colorAt(draw(), 0.85) == looks(sunlit));

    casterMaterial->set("transmission", 0.5);
    CHECK(colorAt(draw(), 0.5) == looks(sunlit * tint / 2.f));
    casterMaterial->set("transmission", 1);

    const InstanceId second = add({square(0.4f), casterMaterial}, at(-1, 0, 1.5));
    CHECK(colorAt(draw(), 0.5) == looks(sunlit * tint * tint));
    // What lies behind the wall has no say.
    manager.setTransform(second, at(0.8, 0, -0.3));
    CHECK(colorAt(draw(), 0.5) == looks(sunlit * tint));
}

TEST_CASE_METHOD(ShadowStage, "Glass tints a lamp's soft shadow too") {
    settings.shadows.method = ShadowMethod::SoftMaps;
    casterMaterial->set("transmission", 1).set("baseColor", glm::vec4(1, 0.5, 0, 1));
    lights = {{{.type = LightType::Point, .radius = 0.1f}, {-0.5, 0, 1}}};
    const Image picture = draw();
    CHECK(colorAt(picture, 0.5) == looks(colorAt(picture, 0.5).r * glm::vec3(1, 0.5, 0)));
    // The middle of the penumbra.
    CHECK(colorAt(picture, 0.5, 0.39).b / colorAt(picture, 0.5, 0.39).r == Approx(0.45).margin(0.2));
}

TEST_CASE_METHOD(ShadowStage, "Clear glass takes what it reflects from the light, and all with `solidShadow`") {
    casterMaterial->set("transmission", 1).set("specular", 1);
    CHECK(colorAt(draw(), 0.5) == looks(sunlit * 0.958f, 0.008));
    casterMaterial->set("solidShadow", true);
    CHECK(colorAt(draw(), 0.5) == black);
}

TEST_CASE_METHOD(Stage, "At any scale, lit ground is clean and a shadow starts at its caster's foot") {
    const double size = GENERATE(0.01, 1.0, 1000.0);
    const bool isSun = GENERATE(true, false);
    const ShadowMethod method = GENERATE(ShadowMethod::Maps, ShadowMethod::SoftMaps);
    CAPTURE(size, isSun, method);
    settings = plainSettings(200);
    settings.shadows = {.method = method};
    camera = Camera::lookingAt(glm::dvec3(0, 0, 4) * size, {0, 0, 0}, {.fovDegrees = 28.07f});
    const glm::vec3 scale(static_cast<float>(size));
    add({square(4), matte()}, Pose{.scale = scale});
    add({mesh(makeBox(glm::vec3(0.4f))), matte()}, Pose{.position = glm::dvec3(-0.2, 0, 0.2) * size, .scale = scale});
    lights = {whiteSun({1, 0, -0.5})};
    if (!isSun) lights = {{{LightType::Point, white, 20 * scale.x * scale.x}, glm::dvec3(-2, 0, 1) * size}};
    if (method == ShadowMethod::SoftMaps) lights[0].light.radius = 0.02f * scale.x;

    const Image shadowed = draw();
    settings.shadows.enabled = false;
    const Image plain = draw();
    CHECK(colorAt(shadowed, 0.025) == black);
    CHECK(colorAt(plain, 0.025).r > 0.2);
    int spoiled = 0;
    for (int y = 0; y < 200; ++y)
        for (int x = 0; x < 200; ++x)
            if (x < 50 || std::abs(y - 100) > 45) spoiled += shadowed.pixel(x, y) != plain.pixel(x, y);
    CHECK(spoiled == 0);
}

TEST_CASE_METHOD(Stage, "A sun from behind the viewer casts shadows at every distance") {
    settings.shadows.method = GENERATE(ShadowMethod::Maps, ShadowMethod::SoftMaps);
    add({square(200), matte()});
    const InstanceId caster = add({square(1), matte()});
    std::mt19937 random(4);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };

    for (int trial = 0; trial < 12; ++trial) {
        // The camera looks at where the shadow must be, past its caster.
        const double distance = between(6, 30);
        const glm::dvec3 toEye = glm::normalize(glm::dvec3(0, -between(1, 3), 1));
        const glm::dvec3 toSun = glm::normalize(toEye + glm::dvec3(between(0.2, 0.3), 0, between(0, 0.1)));
        CAPTURE(trial, distance);
        camera = Camera::lookingAt(toEye * distance, {0, 0, 0}, {.fovDegrees = 40});
        lights = {whiteSun(-toSun)};
        const glm::dvec3 place = toSun * 5.0;
        manager.setTransform(caster, Pose{.position = place, .scale = {1.4f, 3, 1}});
        CHECK(colorAt(draw()) == black);
    }
}

TEST_CASE_METHOD(Stage, "A shadow catcher shows nothing but the shadow") {
    const Bounds product{glm::dvec3(-0.3), glm::dvec3(0.3)};
    add({mesh(makeBox(glm::vec3(0.6f))), matte()});
    add(makeShadowCatcher(product), shadowCatcherPlace(product));
    lights = {whiteSun({1, -1.5, 0})};
    camera.transform = Transform::lookingAt({0, 10, 0}, {0, 0, 0}, {0, 0, -1});
    settings.background = Background::transparent();
    const Image picture = draw();
    CHECK(picture.pixel(47, 32) == Near(glm::vec4(0, 0, 0, 0.6), 0.01));
    CHECK(picture.pixel(12, 32).a == 0);
}

} // namespace
} // namespace sheaf::test
