#include "support/stage.hpp"

namespace sheaf::test {
namespace {

/// Under an even white sky.
struct SkyStage : Stage {
    SkyStage() { settings.environment = {.map = image(1, {{255, 255, 255, 255}})}; }

    InstanceId addBox(const glm::vec3& low, const glm::vec3& high) {
        return add({mesh(makeBox(high - low)), matte(glm::vec3(0.5))}, Transform::at((low + high) / 2.f));
    }
};

TEST_CASE_METHOD(SkyStage, "Ambient occlusion shows under a table, and leaves the open floor alone") {
    settings.width = settings.height = 96;
    settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    addBox({-9, -0.1, -9}, {9, 0, 9});
    addBox({-0.7, 0.7, -0.45}, {0.7, 0.75, 0.45});
    camera = Camera::lookingAt({0, 1.4, 3}, {0, 0, 0});
    const Image open = draw();
    settings.ambientOcclusion.strength = 1;
    const Image occluded = draw();
    // The top hides 41% of the sky from the floor under its middle, and bounces some light back.
    CHECK(colorAt(occluded).g / colorAt(open).g == Approx(0.7).margin(0.12));
    CHECK(colorAt(occluded, 0.9, -0.9) == looks(colorAt(open, 0.9, -0.9)));
}

TEST_CASE_METHOD(SkyStage, "Ambient occlusion leaves no halo around what stands far in front") {
    add({square(2), matte()});
    addBox({-0.3, -0.3, 3}, {0.3, 0.3, 3.1});
    const Image open = draw();
    settings.ambientOcclusion.strength = 1;
    CHECK(countDifferent(draw(), open, 1) == 0);
}

/// A box on a shadow catcher, seen from above, with -Z up.
struct GroundStage : SkyStage {
    GroundStage() {
        catcher.material->set("color", glm::vec4(0, 0, 0, 1));
        ground = add(catcher, shadowCatcherPlace(product));
        camera.transform = Transform::lookingAt({0, 10, 0}, {0, 0, 0}, {0, 0, -1});
        settings.background = Background::transparent();
    }
    float shadowAt(double x) { return draw().pixel(static_cast<int>(32 + 32 * x), 32).a; }

    const Bounds product{glm::dvec3(-0.5), glm::dvec3(0.5)};
    const MeshPart catcher = makeShadowCatcher(product);
    InstanceId box = addBox(product.min, product.max), ground;
};

TEST_CASE_METHOD(GroundStage, "A shadow catcher is dark where the model touches, and clear a little further out") {
    // A wall hides half of the sky from its foot.
    CHECK(shadowAt(0.51) == Approx(0.5).margin(0.08));
    CHECK(shadowAt(0.65) == Approx(0.17).margin(0.1));
    CHECK(shadowAt(0.9) == 0);
    CHECK(shadowAt(-0.53) == Approx(shadowAt(0.51)).margin(0.02));

    SECTION("it pales as the model rises") {
        manager.setTransform(box, at(0, 0.6));
        CHECK(shadowAt(0.51) < 0.3);
    }
    SECTION("or as the ground sinks") {
        manager.setTransform(ground, at(0, -1.1));
        CHECK(shadowAt(0.51) < 0.3);
    }
    SECTION("and goes with the caster's flag") {
        manager.setOptions(box, {.castShadow = false});
        CHECK(shadowAt(0.51) == 0);
    }
}

TEST_CASE_METHOD(GroundStage, "The ground's shadow is kept while only the camera moves") {
    draw();
    const std::uint64_t firstCalls = device->statistics().drawCalls;
    camera.transform.translation.x += 0.25;
    CHECK(shadowAt(0.26) == Approx(0.5).margin(0.08));
    CHECK(device->statistics().drawCalls + 6 <= firstCalls);
}

TEST_CASE_METHOD(GroundStage, "A shadow catcher weighs a sun and the environment by their light") {
    // The sun brings the ground as much as the sky does.
    lights = {whiteSun({1, -1, 0})};
    lights[0].light.intensity *= std::sqrt(2.f);
    CHECK(shadowAt(0.9) == Approx(0.5).margin(0.01));
    CHECK(shadowAt(-0.53) == Approx(0.25).margin(0.04));

    catcher.material->set("borderFade", 0.1);
    CHECK(shadowAt(0.99) == 0);
    CHECK(shadowAt(0.79) > 0.5);
}

} // namespace
} // namespace sheaf::test
