#include "frame/environments.hpp"

namespace sheaf::test {
namespace {

constexpr float whiteLux = std::numbers::pi_v<float>;

/// A white wall that faces +Z.
struct ShadedWall : LinearStage {
    ShadedWall() { add({square(2), matte()}); }

    /// With and without a ball, out of the picture, that shades the centre from `toLight`.
    std::pair<glm::vec3, glm::vec3> shadeAndLight(const glm::vec3& toLight) {
        const glm::vec3 lit = light();
        const InstanceId ball = add({mesh(makeSphere(0.5f)), matte()}, Transform::at(glm::normalize(toLight) * 4.f));
        const glm::vec3 shaded = light();
        manager.removeInstance(ball);
        return {shaded, lit};
    }
};

TEST_CASE_METHOD(LinearStage, "A sun in the image casts a shadow, with its own colour and strength", "[environment]") {
    // At the image's seam, near its pole, and at neither.
    const glm::vec3 toSun = GENERATE(glm::vec3(1, 1, 1), glm::vec3(-1, 0.3, 0.01), glm::vec3(0, 1, 0.04));
    const glm::vec3 lux(3, 2, 1), direction = glm::normalize(toSun);
    settings.environment = {skyWithDisc(0.2f, toSun, 4, lux)};
    const glm::dvec3 aside = glm::normalize(glm::cross(direction, {0, 0, 1}));
    add({square(2), matte()}, Transform::lookingAt({0, 0, 0}, -direction));
    camera = Camera::lookingAt(glm::dvec3(direction) + aside, {0, 0, 0});
    CHECK(light() == looks(0.2f + lux / whiteLux));
    add({mesh(makeSphere(0.5f)), matte()}, Transform::at(direction * 4.f));
    CHECK(light() == looks(glm::vec3(0.2f)));
}

TEST_CASE_METHOD(ShadedWall, "Taking the sun out of an image keeps the total light", "[environment]") {
    const glm::vec3 toSun(1, 0.5, 1);
    settings.environment = {skyWithDisc(0.2f, toSun, 6, glm::vec3(3))};
    const glm::vec3 taken = light();
    settings.environment.findsSun = false;
    const auto [shaded, left] = shadeAndLight(toSun);
    CHECK(left == looks(taken, 0.04));
    CHECK(shaded == left);
}

TEST_CASE_METHOD(ShadedWall, "The image's sun follows the intensity, the rotation and new pixels", "[environment]") {
    const std::shared_ptr<Image> map = skyWithDisc(0, {-1, 0, 0}, 4, glm::vec3(whiteLux));
    settings.environment = {map, 0.5f, 30};
    const auto [shaded, lit] = shadeAndLight({-std::sqrt(3.f), 0, 1});
    CHECK(lit == looks(white / 4.f));
    CHECK(shaded == looks(black));

    map->assign(*panoramaOf([](const glm::vec3&) { return green; }, 16));
    CHECK(light() == looks(green / 2.f));
}

TEST_CASE_METHOD(ShadedWall, "A wide or a weak source is no sun", "[environment]") {
    const glm::vec3 toSource(1, 0, 1);
    const auto [degrees, lux] = GENERATE(std::pair(10.f, 3.f), std::pair(3.f, 0.15f));
    settings.environment = {skyWithDisc(0.2f, toSource, degrees, glm::vec3(lux))};
    const auto [shaded, lit] = shadeAndLight(toSource);
    CHECK(shaded == lit);
    CHECK(lit == looks(white * (0.2f + lux / whiteLux * std::sqrt(0.5f)), 0.04));
}

TEST_CASE_METHOD(ShadedWall, "A sun that is brighter than half floats keeps its light", "[environment]") {
    settings.environment = {skyWithDisc(0, {0, 0, 1}, 3, glm::vec3(1e4f * whiteLux)), 1e-4f};
    CHECK(light() == looks(white));
}

TEST_CASE_METHOD(ShadedWall, "Pixels that are negative or NaN give no light", "[environment]") {
    const std::array pixels{glm::vec3(-1), glm::vec3(std::numeric_limits<float>::quiet_NaN())};
    settings.environment = {
        std::make_shared<Image>(ImageFormat{2, 1, 3, ChannelType::Float32}, std::as_bytes(std::span(pixels)))};
    CHECK(light() == black);
}

TEST_CASE_METHOD(ShadedWall, "A physical sky's sun casts a shadow that the sky fills with blue", "[environment]") {
    const glm::vec3 toSun(0.3, 1, 1);
    settings.environment = {.sky = PhysicalSky{.toSun = toSun, .groundColor = black}};
    const auto [shaded, lit] = shadeAndLight(toSun);
    CHECK(lit.g == Approx(0.8f).margin(0.2));
    CHECK(shaded.g < lit.g / 4);
    CHECK(shaded.b > 1.3f * shaded.r);
}

TEST_CASE_METHOD(LinearStage, "A physical sky is blue by day, red at sunset and dark at night", "[environment]") {
    settings.background = Background::sky();
    const auto setSun = [&](float degrees, float haze = 1) {
        const glm::vec3 toSun(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0);
        settings.environment = {.sky = PhysicalSky{toSun, haze}};
        return toSun;
    };
    const glm::dvec3 overhead(-0.3, 1, 0), nearSunset(1, 0.05, 0.1);

    const glm::vec3 noonSun = lightTowards(setSun(50)), noon = lightTowards(overhead);
    CHECK(noonSun.g > 10000);
    CHECK(noon.b > 2 * noon.r);
    CHECK(lightTowards({-1, 0.05, 0}).g > 1.5f * noon.g);
    setSun(50, 10);
    const glm::vec3 hazy = lightTowards(overhead);
    CHECK(hazy.b / hazy.r < noon.b / noon.r / 1.3f);

    const glm::vec3 lowSun = lightTowards(setSun(2)), glow = lightTowards(nearSunset);
    CHECK(lowSun.r > 5 * lowSun.b);
    CHECK(glow.r > 2 * glow.b);

    float before = noon.g;
    for (const float degrees : {10.f, 2.f, 0.f, -2.f, -4.f, -90.f}) {
        setSun(degrees);
        const glm::vec3 now = lightTowards(overhead);
        CHECK(now.g < before);
        CHECK(now.b > now.r);
        before = now.g;
    }
    CHECK(before < 1e-3f);
}

TEST_CASE_METHOD(ShadedWall, "A sun that moves leaves no trace in the skies that follow", "[environment]") {
    settings.environment = {.sky = PhysicalSky()};
    const glm::vec3 first = light();
    for (int step = 0; step < 6; ++step) {
        settings.environment.sky->toSun.z -= 0.2f;
        CHECK(light().g < first.g);
    }
    settings.environment.sky = PhysicalSky();
    CHECK(light() == first);
}

TEST_CASE_METHOD(Stage, "The studio gives each side of a white box its own grey", "[environment]") {
    settings.environment = {};
    settings.toneMapping = ToneMapping::Neutral;
    add({mesh(makeSphere()), matte()});
    const auto side = [&](const glm::dvec3& normal) {
        camera = Camera::lookingAt(normal * 3.0, {0, 0, 0});
        return colorAt(draw()).g;
    };
    const float top = side({0, 1, 0}), front = side({0, 0, 1}), right = side({1, 0, 0});
    CHECK(top < 0.86f);
    CHECK(top > front + 0.1f);
    CHECK(front > right + 0.15f);
}

TEST_CASE_METHOD(Stage, "No light of the studio glares on a glossy roof at the usual elevation", "[environment]") {
    settings = plainSettings(8);
    settings.environment = {};
    const auto paint = std::make_shared<Material>();
    paint->set("baseColor", glm::vec4(0, 0, 0, 1)).set("roughness", 0.1);
    add({square(2), paint}, Transform::lookingAt({0, 0, 0}, {0, -1, 0}));
    for (int azimuth = 0; azimuth < 360; azimuth += 15) {
        CAPTURE(azimuth);
        camera = Camera::lookingAt(Framing{double(azimuth)}.axes()[2] * 3.0, {0, 0, 0}, {.fovDegrees = 2});
        CHECK(colorAt(draw()).g == Approx(0.05f).margin(0.035));
    }
}

} // namespace
} // namespace sheaf::test
