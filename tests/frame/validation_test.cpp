#include "support/stage.hpp"

namespace sheaf::test {
namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN(), endless = std::numeric_limits<float>::infinity();

/// The message with which the next frame is refused, or nothing if it is drawn.
std::string refusalOf(Stage& stage) {
    try {
        stage.draw();
    } catch (const Error& error) {
        CHECK(error.code() == ErrorCode::InvalidArgument);
        return error.what();
    }
    return {};
}

TEST_CASE_METHOD(Stage, "A setting that is out of range is refused by its name", "[validation]") {
    const std::pair<const char*, RenderSettings> faults[] = {
        {"rotationDegrees", {.environment = {.rotationDegrees = endless}}},
        {"toSun", {.environment = {.sky = PhysicalSky{.toSun = glm::vec3(0)}}}},
        {"toSun", {.environment = {.sky = PhysicalSky{.toSun = glm::vec3(notANumber)}}}},
        {"haze", {.environment = {.sky = PhysicalSky{.haze = -1}}}},
        {"groundColor", {.environment = {.sky = PhysicalSky{.groundColor = {0, 2, 0}}}}},
        {"background.intensity", {.background = {.intensity = notANumber}}},
        {"background.blur", {.background = {.blur = 1.1f}}},
        {"fog.height", {.fog = {.height = -1}}},
        {"fog.baseLevel", {.fog = {.baseLevel = std::numeric_limits<double>::infinity()}}},
        {"autoExposure.least", {.autoExposure = {.least = 0}}},
        {"autoExposure.most", {.autoExposure = {.least = 2, .most = 1}}},
        {"autoExposure.seconds", {.autoExposure = {.seconds = notANumber}}},
        {"bounces", {.tracing = {.bounces = -1}}},
        {"bounces", {.tracing = {.bounces = 33}}},
        {"pathsPerFrame", {.tracing = {.pathsPerFrame = 0}}},
        {"samples", {.refinement = {.samples = 0}}},
        {"samples", {.refinement = {.samples = 65537}}},
        {"refinement.seconds", {.refinement = {.seconds = -1}}},
        {"aperture", {.depthOfField = {.aperture = -1}}},
        {"needs a focusDistance", {.depthOfField = {.aperture = 0.1f}}},
        {"needs a perspective camera", {.depthOfField = {0.1f, 2}}},
    };
    for (const auto& [words, faulty] : faults) {
        settings = faulty;
        CAPTURE(words);
        CHECK(refusalOf(*this).find(words) != std::string::npos);
    }
    camera.lens.projection = Projection::Perspective;
    CHECK(refusalOf(*this).find("needs AntiAliasing::Accumulated") != std::string::npos);

    settings = plainSettings(4);
    settings.antiAliasing = AntiAliasing::Accumulated;
    settings.depthOfField = {0.1f, 2};
    settings.tracing.bounces = 32;
    settings.refinement.samples = 1;
    CHECK(refusalOf(*this).empty());
}

TEST_CASE_METHOD(Stage, "A light with an impossible size is refused", "[validation]") {
    const std::pair<const char*, PlacedLight> faults[] = {
        {"radius", {.light = {.type = LightType::Point, .radius = -1}}},
        {"angularDiameterDegrees", {.light = {.angularDiameterDegrees = 181}}},
        {"size", {.light = {.type = LightType::Rectangle, .size = {1, 0}}}},
        {"size", {.light = {.type = LightType::Rectangle, .size = {-1, -1}}}},
        {"`up`", {.light = {.type = LightType::Rectangle}, .direction = {0, 0, 2}}},
        {"`up`", {.light = {.type = LightType::Rectangle}, .up = glm::vec3(notANumber)}},
    };
    for (const auto& [words, faulty] : faults) {
        lights = {faulty};
        CAPTURE(words);
        CHECK(refusalOf(*this).find(words) != std::string::npos);
    }
}

} // namespace
} // namespace sheaf::test
