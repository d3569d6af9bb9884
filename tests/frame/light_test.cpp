#include "support/stage.hpp"

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// An environment whose radiance comes from `radianceAt(u, v)`.
template <class RadianceAt>
std::shared_ptr<Image> environment(RadianceAt radianceAt) {
    std::vector<glm::vec3> pixels;
    for (int y = 0; y < 32; ++y)
        for (int x = 0; x < 64; ++x) pixels.push_back(radianceAt((x + 0.5) / 64, (y + 0.5) / 32));
    return std::make_shared<Image>(ImageFormat{64, 32, 3, ChannelType::Float32}, std::as_bytes(std::span(pixels)));
}

TEST_CASE_METHOD(Stage, "A directional light follows Lambert's cosine law") {
    for (const float degrees : {0.f, 30.f, 60.f, 80.f, 100.f}) {
        const float angle = glm::radians(degrees);
        lights = {whiteSun({std::sin(angle), 0, -std::cos(angle)})};
        CHECK(colorOf(matte({1, 0.5, 0})) == looks(glm::vec3(1, 0.5, 0) * std::max(std::cos(angle), 0.f)));
    }
}

TEST_CASE_METHOD(Stage, "A point light falls off with the square of the distance, and ends at its range") {
    for (const float distance : {1.f, 2.f, 4.f}) {
        lights = {{{.type = LightType::Point, .intensity = pi}, {0, 0, distance}}};
        CHECK(colorOf(matte()) == looks(white / (distance * distance)));
    }
    lights = {{{.type = LightType::Point, .intensity = pi, .range = 2}, {0, 0, 1}}};
    CHECK(colorOf(matte()) == looks(white * (1 - 1.f / 16)));
    lights[0].light.range = 0.99f;
    CHECK(colorOf(matte()) == black);
}

TEST_CASE_METHOD(Stage, "A spot light is full within its inner cone and dark beyond its outer") {
    lights = {{{LightType::Spot, white, pi, 0, 20, 30}, {0, 0, 1}, {0, 0, -1}}};
    const auto unshaded = [](float x) { return white * std::pow(1 + x * x, -1.5f); };
    CHECK(colorOf(matte(), 0.3) == looks(unshaded(0.3f), 0.02));
    CHECK(colorOf(matte(), 0.48).r < 0.4);
    CHECK(colorOf(matte(), 0.48).r > 0.05);
    CHECK(colorOf(matte(), 0.62) == black);
}

TEST_CASE_METHOD(Stage, "1,000 lights add up to what each gives alone") {
    if (GENERATE(false, true)) camera = Camera::lookingAt({0, 0, 1}, {0, 0, 0}, {.fovDegrees = 90});
    std::mt19937 random(3);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int i = 0; i < 1000; ++i)
        lights.push_back({{.type = LightType::Point,
                           .color = {between(0, 1), between(0, 1), between(0, 1)},
                           .intensity = 0.004f,
                           .range = between(0.1f, 0.3f),
                           .castShadow = false},
                          {between(-1, 1), between(-1, 1), between(0.04f, 0.2f)}});
    add({square(2), matte()});
    const Image picture = draw();

    for (int i = 0; i < 200; ++i) {
        const glm::dvec3 point((static_cast<int>(random() % 64) - 31.5) / 32,
                               (static_cast<int>(random() % 64) - 31.5) / 32, 0);
        glm::dvec3 sum(0);
        for (const auto& [light, position, direction, up] : lights) {
            const double distance = glm::distance(position, point);
            const double window = std::max(1 - std::pow(distance / light.range, 4), 0.0);
            sum += glm::dvec3(light.color) * (light.intensity * window * position.z / std::pow(distance, 3) / pi);
        }
        CHECK(colorAt(picture, point.x, point.y) == looks(glm::min(sum, 1.0)));
    }
}

TEST_CASE_METHOD(Stage, "More directional lights than fit in uniforms all count") {
    lights.assign(20, whiteSun());
    for (PlacedLight& sun : lights) sun.light.intensity /= 40;
    CHECK(colorOf(matte()) == looks(white / 2.f));
}

TEST_CASE_METHOD(Stage, "A white surface vanishes in a white furnace") {
    settings.environment = {environment([](double, double) { return white; }), 0.5f};
    settings.background = Background::sky();
    const Image furnace = draw();
    CHECK(colorAt(furnace) == looks(white / 2.f));

    const auto material = std::make_shared<Material>();
    add({mesh(makeSphere(0.95f)), material});
    for (const double metallic : {0.0, 0.5, 1.0}) {
        for (const double roughness : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            CAPTURE(metallic, roughness);
            material->set("metallic", metallic).set("roughness", roughness);
            CHECK(countDifferent(furnace, draw(), 1) == 0);
        }
    }
    material->set("clearcoat", 1).set("sheenColor", white).set("sheenRoughness", 0.5).set("anisotropy", 0.6);
    CHECK(countDifferent(furnace, draw(), 1) == 0);
    material->set("baseColor", glm::vec4(0.5, 0.5, 0.5, 1));
    CHECK(countDifferent(furnace, draw(), 1) > 2000);
}

TEST_CASE_METHOD(Stage, "The environment lies as documented, and turns") {
    // Red towards +X, green towards +Z, blue towards -X.
    settings.environment = {environment([](double u, double) {
        return std::abs(u - 0.5) < 0.125    ? red
               : std::abs(u - 0.75) < 0.125 ? green
               : u > 0.875 || u < 0.125     ? blue
                                            : black;
    })};
    const auto mirror = std::make_shared<Material>();
    mirror->set("metallic", 1).set("roughness", 0);
    CHECK(colorOf(mirror) == looks(green));
    settings.environment.rotationDegrees = 90;
    CHECK(colorOf(mirror) == looks(blue));

    settings.background = Background::sky();
    CHECK(colorAt(draw()) == looks(red));
}

TEST_CASE_METHOD(Stage, "A matte wall gets half of the light of a sky that ends at the horizon") {
    settings.environment = {environment([](double, double v) { return v < 0.5 ? white : black; })};
    CHECK(colorOf(matte()) == looks(white / 2.f));
}

TEST_CASE_METHOD(Stage, "The studio lights a surface from any side") {
    settings.environment = {};
    add({mesh(makeSphere()), matte(glm::vec3(0.5))});
    for (const glm::dvec3 eye : {glm::dvec3(3, 0, 0), {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 3}, {0, 0, -3}}) {
        camera = Camera::lookingAt(eye, {0, 0, 0});
        const float shown = colorAt(draw()).g;
        CHECK(shown > 0.08);
        CHECK(shown < 0.7);
    }
}

TEST_CASE_METHOD(Stage, "8,000 point lights with no range all shine") {
    constexpr int count = 8000;
    settings = plainSettings(8);
    settings.shadows.enabled = false;
    // Each gives 3 candela from 10 m, and the exposure brings their sum to a half.
    lights.assign(count, {.light = {.type = LightType::Point}, .position = {0, 0, 10}});
    settings.exposure = 0.5f * 3.14159265f / (count * 0.03f);
    CHECK(colorOf(matte()) == looks(glm::vec3(0.5)));
}

} // namespace
} // namespace sheaf::test
