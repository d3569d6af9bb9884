#include "support/stage.hpp"

#include <numbers>
#include <random>

namespace sheaf::test {
namespace {

/// Measures the light that leaves the origin, on a surface that faces +Z.
struct PointStage : Stage {
    PointStage() {
        settings = plainSettings(1);
        settings.outputs.color = ColorOutput::Linear;
        settings.shadows.enabled = false;
        add({square(2), material});
    }

    glm::vec3 radianceTowards(const glm::dvec3& toEye) {
        camera = Camera::lookingAt(toEye, {0, 0, 0}, {.projection = Projection::Orthographic, .height = 0.01});
        return draw().pixel(0, 0);
    }
    void makeMetal(double roughness) { material->set("metallic", 1).set("roughness", roughness); }

    std::shared_ptr<Material> material = matte();
};

/// Faces the origin, and has a radiance of 1.
PlacedLight panelAt(const glm::dvec3& position, const glm::vec2& size) {
    const Light light{.type = LightType::Rectangle, .intensity = size.x * size.y, .range = 1e4, .size = size};
    return {light, position, -position, {0, 1, 0}};
}

/// Visits the direction to each of many small parts of a rectangle, and the solid angle of that part.
template <class Visit>
void forEachPartOf(const PlacedLight& panel, int parts, const Visit& visit) {
    const glm::dmat3 axes = Transform::lookingAt({0, 0, 0}, panel.direction, panel.up).basis;
    const glm::dvec2 size = panel.light.size;
    for (int row = 0; row < parts; ++row) {
        for (int column = 0; column < parts; ++column) {
            const glm::dvec2 place = ((glm::dvec2(column, row) + 0.5) / double(parts) - 0.5) * size;
            const glm::dvec3 point = panel.position + axes * glm::dvec3(place, 0), toLight = glm::normalize(point);
            visit(toLight, size.x * size.y / (parts * parts) * glm::dot(toLight, axes[2]) / glm::dot(point, point));
        }
    }
}

/// A white metal's reflectance times the cosine, as glTF defines it.
double whiteMetal(double roughness, const glm::dvec3& toEye, const glm::dvec3& toLight) {
    if (toLight.z <= 0) return 0;
    const double a2 = std::pow(roughness, 4), halfway = glm::normalize(toEye + toLight).z;
    const auto masking = [&](double cosine) { return std::sqrt(a2 + (1 - a2) * cosine * cosine); };
    const double distribution = a2 / (std::numbers::pi * std::pow(halfway * halfway * (a2 - 1) + 1, 2));
    return distribution * toLight.z / (2 * (toLight.z * masking(toEye.z) + toEye.z * masking(toLight.z)));
}

glm::dvec3 fromNormal(double degrees) {
    return {std::sin(glm::radians(degrees)), 0, std::cos(glm::radians(degrees))};
}

TEST_CASE_METHOD(PointStage, "A rectangle lights a matte surface by its form factor, and only in front") {
    // Four times the form factor from under the corner of a unit square, one unit away.
    lights = {panelAt({0, 0, 1}, {2, 2})};
    CHECK(radianceTowards({0, 0, 1}).g ==
          Approx(4 / (std::numbers::pi * std::sqrt(2)) * std::atan(1 / std::sqrt(2))).epsilon(0.002));

    // Half of this one lies under the horizon.
    lights = {panelAt({1, 0, 0}, {2, 3})};
    double expected = 0;
    forEachPartOf(lights[0], 60,
                  [&](const glm::dvec3& way, double angle) { expected += std::max(way.z, 0.0) * angle; });
    CHECK(radianceTowards({0, 0, 1}).g == Approx(expected / std::numbers::pi).epsilon(0.003));

    lights[0].direction *= -1;
    CHECK(radianceTowards({0, 0, 1}) == black);
}

TEST_CASE_METHOD(PointStage, "A small rectangle shines like a point") {
    const float side = GENERATE(1e-5f, 0.02f);
    if (GENERATE(false, true)) makeMetal(0.3);
    lights = {{{.type = LightType::Point, .intensity = 10}, {1, 0.2, 2}, {-1, -0.2, -2}}};
    const float ofPoint = radianceTowards(fromNormal(-20)).g;
    lights[0].light.type = LightType::Rectangle;
    lights[0].light.size = glm::vec2(side);
    CHECK(radianceTowards(fromNormal(-20)).g == Approx(ofPoint).epsilon(0.01));
}

TEST_CASE_METHOD(PointStage, "A mirror shows a rectangle's radiance, up to its edge") {
    makeMetal(0);
    lights = {panelAt(2.0 * fromNormal(50), {2, 0.5})};
    const double edge = glm::degrees(std::atan(0.5));
    for (const double degrees : {50.0, 50 + edge - 2, 50 - edge + 2})
        CHECK(radianceTowards(fromNormal(-degrees)).g == Approx(1).epsilon(0.02));
    CHECK(radianceTowards(fromNormal(-50 + edge)).g == Approx(0.5).margin(0.05));
    for (const double degrees : {50 + edge + 2, 50 - edge - 2}) CHECK(radianceTowards(fromNormal(-degrees)).g < 0.02);
}

TEST_CASE_METHOD(PointStage, "A rectangle's highlight is the integral of the reflection model over it") {
    std::mt19937 random(7);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    double meanError = 0;
    for (int trial = 0; trial < 24; ++trial) {
        const double roughness = between(0.25, 1), eyeDegrees = between(0, 80);
        makeMetal(roughness);
        const glm::dvec3 aside(0, between(-0.5, 0.5), 0), toEye = fromNormal(-eyeDegrees);
        lights = {panelAt(fromNormal(eyeDegrees + between(-30, 30)) + aside, {between(0.2, 2), between(0.2, 2)})};
        double expected = 0;
        forEachPartOf(lights[0], 64, [&](const glm::dvec3& way, double angle) {
            expected += whiteMetal(roughness, toEye, way) * angle;
        });
        CAPTURE(trial, roughness, eyeDegrees);
        const double error = std::abs(radianceTowards(toEye).g - expected) / std::max(expected, 0.02);
        CHECK(error < 0.25);
        meanError += error / 24;
    }
    CHECK(meanError < 0.03);
}

TEST_CASE_METHOD(PointStage, "Each layer answers to a rectangle as to many small lights in its place") {
    material->set("baseColor", glm::vec4(0.3, 0.2, 0.1, 1)).set("specular", 1).set("roughness", 0.45);
    material->set("clearcoatRoughness", 0.4).set("sheenRoughness", 0.5);
    // A trace of every layer, so that one program serves them all.
    const std::array<std::string, 6> layers{"clearcoat",   "sheenColor",   "anisotropy",
                                            "iridescence", "transmission", "diffuseTransmission"};
    const std::string& layer = layers[GENERATE(range(0, 6))];
    CAPTURE(layer);
    for (const std::string& name : layers) {
        const float amount = name == layer ? 0.8f : 1e-4f;
        material->set(name, name == "sheenColor" ? ParameterValue(glm::vec3(amount)) : ParameterValue(amount));
    }
    if (layer == "anisotropy") material->set("metallic", 1);
    const bool isBehind = layer == "transmission" || layer == "diffuseTransmission";
    const PlacedLight panel = panelAt({0.8, 0.3, isBehind ? -1 : 1}, {1.2, 0.8});
    lights = {panel};
    const glm::vec3 ofPanel = radianceTowards(fromNormal(-45));

    lights[0].light.intensity = 0;
    forEachPartOf(panel, 16, [&](const glm::dvec3& way, double angle) {
        lights.push_back({{.type = LightType::Point, .intensity = static_cast<float>(angle), .range = 1e4}, way});
    });
    const glm::vec3 ofPoints = radianceTowards(fromNormal(-45));
    CHECK(ofPoints.r > 0.01);
    CHECK(ofPanel == Near(ofPoints, 0.04 * ofPoints.r));
}

TEST_CASE_METHOD(PointStage, "A round light shows in a mirror as a disc of even radiance") {
    makeMetal(0);
    const double degrees = GENERATE(0.0, 60.0), sine = std::sin(glm::radians(4.0));
    const auto lux = static_cast<float>(std::numbers::pi * sine * sine);
    lights = {{.light = {.intensity = lux, .angularDiameterDegrees = 8}, .direction = -fromNormal(degrees)}};
    if (GENERATE(false, true))
        lights = {{{.type = LightType::Point, .intensity = lux, .range = 1e4, .radius = static_cast<float>(sine)},
                   fromNormal(degrees)}};
    for (const double miss : {0.0, 2.0, -3.0})
        CHECK(radianceTowards(fromNormal(miss - degrees)).g == Approx(1).epsilon(0.05));
    CHECK(radianceTowards(fromNormal(4 - degrees)).g == Approx(0.5).margin(0.1));
    CHECK(radianceTowards(fromNormal(5.5 - degrees)).g < 0.02);
}

TEST_CASE_METHOD(Stage, "A light's size changes the width of its highlight, and not the energy") {
    settings = plainSettings(96);
    settings.outputs.color = ColorOutput::Linear;
    const auto metal = matte();
    metal->set("metallic", 1).set("roughness", GENERATE(0.2, 0.5));
    add({mesh(makeSphere(0.95f, 96)), metal});
    const auto totalAndPeak = [&](float degrees) {
        lights = {{.light = {.intensity = 1, .castShadow = false, .angularDiameterDegrees = degrees},
                   .direction = {1, 0, -1}}};
        const Image picture = draw();
        glm::vec2 result(0);
        for (int i = 0; i < 96 * 96; ++i) {
            const float light = picture.pixel(i % 96, i / 96).g;
            result = {result.x + light, std::max(result.y, light)};
        }
        return result;
    };
    const glm::vec2 ofPoint = totalAndPeak(0), ofDisc = totalAndPeak(20);
    CHECK(ofDisc.x == Approx(ofPoint.x).epsilon(0.03));
    CHECK(ofDisc.y < 0.95 * ofPoint.y);
}

TEST_CASE_METHOD(Studio, "A rectangle in a scene turns with its node") {
    scene.add({square(2), matte()});
    const NodeId panel = scene.add(Light{.type = LightType::Rectangle, .intensity = 0.3f, .size = {1.6, 0.1}},
                                   {.transform = at(0, 0, 0.2)});
    const Image lying = draw();
    CHECK(colorAt(lying, 0.6, 0).g > 10 * colorAt(lying, 0, 0.6).g);
    scene.setTransform(panel, Transform::lookingAt({0, 0, 0.2}, {0, 0, 0}, {1, 0, 0}));
    CHECK(colorAt(draw(), 0.01, 0.6) == looks(colorAt(lying, 0.6, 0.01)));
    CHECK(scene.dump().find("rectangle light, 1.6 x 0.1 m") != std::string::npos);
}

TEST_CASE_METHOD(Stage, "A light of negative size is refused") {
    lights = {{{.type = LightType::Rectangle, .size = {1, -1}}}};
    checkError([&] { return draw(); }, ErrorCode::InvalidArgument, {"size"});
}

} // namespace
} // namespace sheaf::test
