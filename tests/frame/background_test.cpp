#include "frame/environments.hpp"

namespace sheaf::test {
namespace {

/// The illuminance in lux from all that a perspective picture shows, on a surface that faces each part.
float totalLight(const Image& picture, float fovDegrees) {
    const float pixel = 2 * std::tan(glm::radians(fovDegrees / 2)) / static_cast<float>(picture.height());
    float sum = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const glm::vec2 place =
                (glm::vec2(x, y) + 0.5f - glm::vec2(picture.width(), picture.height()) / 2.f) * pixel;
            sum += picture.pixel(x, y).g * pixel * pixel / std::pow(1 + glm::dot(place, place), 1.5f);
        }
    }
    return sum;
}

TEST_CASE_METHOD(Stage, "The background has its own intensity, which changes no light", "[background]") {
    settings.environment = {panoramaOf([](const glm::vec3&) { return white; }, 16)};
    add({square(1), matte()});
    for (const float blur : {0.f, 0.04f, 0.5f}) {
        settings.background = {.kind = Background::Kind::Sky, .intensity = 0.125f, .blur = blur};
        for (const float intensity : {0.5f, 0.f}) {
            settings.environment.intensity = intensity;
            const Image picture = draw();
            CHECK(colorAt(picture) == looks(white * intensity));
            CHECK(colorAt(picture, 0.9) == looks(white / 8.f));
        }
    }
}

TEST_CASE_METHOD(LinearStage, "A blurred background spreads the sun, and keeps its light", "[background]") {
    settings.environment = {skyWithDisc(0, {0, 0, -1}, 4, glm::vec3(2))};
    settings.background = Background::sky();
    settings.width = settings.height = 256;
    camera = Camera::lookingAt({0, 0, 0}, {0, 0, -1}, {.fovDegrees = 100});
    float peak = std::numeric_limits<float>::max();
    for (const float blur : {0.f, 0.2f, 0.3f}) {
        settings.background.blur = blur;
        CHECK(totalLight(draw(), 100) == Approx(2.f).margin(0.12));
        CHECK(light().g < peak / 2);
        peak = light().g;
    }
    // As a white matte surface shows it.
    settings.background.blur = 1;
    CHECK(light().g == Approx(2 / std::numbers::pi_v<float>).margin(0.01));
}

TEST_CASE_METHOD(LinearStage, "A blurred background has no steps or creases", "[background]") {
    settings.environment = {
        panoramaOf([](const glm::vec3& direction) { return direction.x > direction.z ? white : black; })};
    settings.background = {.kind = Background::Kind::Sky, .blur = GENERATE(0.4f, 0.7f)};
    camera = Camera::lookingAt({0, 0, 0}, {1, 1, 1}, {.fovDegrees = 60});
    const Image picture = draw();
    float sharpestBend = 0;
    for (int y = 0; y < 64; ++y)
        for (int x = 1; x < 63; ++x)
            sharpestBend = std::max(sharpestBend, std::abs(picture.pixel(x - 1, y).g + picture.pixel(x + 1, y).g -
                                                           2 * picture.pixel(x, y).g));
    CHECK(sharpestBend < 0.005f);
    CHECK(std::abs(picture.pixel(0, 32).g - picture.pixel(63, 32).g) > 0.4f);
}

TEST_CASE_METHOD(Stage, "Fog with a height takes what its density sums to along the ray", "[fog]") {
    const glm::dvec3 origin = GENERATE(glm::dvec3(0), glm::dvec3(5e5, 6e6, -4e6));
    settings.fog = {.density = 0.1f, .color = black, .height = 2, .baseLevel = origin.y + 1};
    for (const auto& [from, to] : {std::pair(3.0, 3.0), {0.0, 6.0}, {6.0, 0.0}, {1.0, 1.001}, {3000.0, -1.0}}) {
        for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
            CAPTURE(from, to, projection);
            const glm::dvec3 eye(0, from, 10), target(0, to, 0);
            double depth = 0;
            constexpr int steps = 20000;
            for (int i = 0; i < steps; ++i)
                depth += 0.1 * std::exp((1 - glm::mix(from, to, (i + 0.5) / steps)) / 2) * glm::distance(eye, target) /
                         steps;
            camera = Camera::lookingAt(origin + eye, origin + target,
                                       {.projection = projection, .fovDegrees = 0.01f, .height = 0.1f});
            const InstanceId wall = add({square(2), unlit(glm::vec4(1))},
                                        Transform::lookingAt(origin + target, origin + 2.0 * target - eye));
            CHECK(colorAt(draw()) == looks(white * static_cast<float>(std::exp(-depth))));
            manager.removeInstance(wall);
        }
    }
}

TEST_CASE_METHOD(Stage, "Fog with a height veils the background, most at the horizon", "[fog]") {
    settings.environment = {panoramaOf([](const glm::vec3&) { return blue; }, 16)};
    settings.background = GENERATE(Background::sky(), Background::solid(blue));
    settings.bloom = GENERATE(0.f, 1e-6f);
    settings.fog = {.density = 0.01f, .color = red, .height = 50};
    const auto towards = [&](const glm::dvec3& direction) {
        camera = Camera::lookingAt({0, 0, 0}, direction, {.fovDegrees = 0.1f});
        return draw();
    };
    CHECK(colorAt(towards({0, 1, 0})) == looks(glm::mix(red, blue, std::exp(-0.5f))));
    CHECK(colorAt(towards({std::sqrt(3.0), 1, 0})) == looks(glm::mix(red, blue, std::exp(-1.f))));
    CHECK(colorAt(towards({1, -0.1, 0})) == looks(red));
    settings.fog.height = 0;
    CHECK(colorAt(towards({1, -0.1, 0})) == looks(blue));
    settings.fog.height = 50;
    settings.background = Background::transparent();
    CHECK(towards({1, -0.1, 0}).pixel(9, 9).a == 0);
}

} // namespace
} // namespace sheaf::test
