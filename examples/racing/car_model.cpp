// The body is lofted as a boat's hull is: ribs stand along it, and panels join each to the next.
#include "car_model.hpp"

#include "modelling.hpp"

#include <sheaf/geometry/primitives.hpp>

#include <algorithm>

namespace racing {
namespace {

constexpr glm::vec3 stripeWhite(0.85f), trimBlack(0.012f), windowBlue(0.006f, 0.01f, 0.016f);

/// The left half of a cross-section, from the bottom up to the centre line.
using Rib = std::vector<glm::vec3>;

glm::vec3 mirrored(const glm::vec3& point) {
    return {-point.x, point.y, point.z};
}

/// Joins two ribs above their point `strip`, on both sides of the car.
void addPanels(MeshBuilder& mesh, const Rib& rear, const Rib& front, std::size_t strip, const glm::vec3& color) {
    const glm::vec3 a = rear[strip], b = rear[strip + 1], c = front[strip + 1], d = front[strip];
    mesh.quad({a, b, c, d}, color);
    mesh.quad({mirrored(a), mirrored(d), mirrored(c), mirrored(b)}, color);
}

void addBoxPair(MeshBuilder& mesh, const glm::vec3& size, const glm::vec3& center, const glm::vec3& color) {
    mesh.box(size, sheaf::Transform::at(center), color);
    mesh.box(size, sheaf::Transform::at(mirrored(center)), color);
}

/// The half width and the height of the hull at `z`.
glm::vec2 hullOutline(float z) {
    constexpr std::array<glm::vec3, 7> keys{{{0.84f, 0.9f, -2.2f},
                                             {carHalfWidth, 0.94f, -1.7f},
                                             {carHalfWidth, 0.94f, -1},
                                             {carHalfWidth, 0.87f, 0.9f},
                                             {carHalfWidth, 0.83f, 1.5f},
                                             {0.88f, 0.7f, 2},
                                             {0.7f, 0.56f, 2.2f}}};
    const auto after = std::ranges::lower_bound(keys.begin() + 1, keys.end() - 1, z, {}, &glm::vec3::z);
    const glm::vec3 before = *(after - 1);
    return glm::mix(before, *after, (z - before.z) / (after->z - before.z));
}

Rib hullRib(float z) {
    constexpr float archRadius = wheelRadius + 0.06f;
    const float fromAxle = std::abs(std::abs(z) - wheelCenter.z);
    const float arch =
        fromAxle < archRadius ? wheelRadius + std::sqrt(archRadius * archRadius - fromAxle * fromAxle) : 0;
    const glm::vec2 outline = hullOutline(z);
    const float width = outline.x, top = outline.y;
    return {{width - 0.03f, std::max(0.16f, arch), z},
            {width, std::max(0.27f, arch), z},
            {width, std::max(top - 0.15f, arch), z},
            {width - 0.13f, top - 0.03f, z},
            {0.27f, top, z},
            {0.06f, top, z},
            {0, top, z}};
}

/// Pressed flat onto the centre line, a rib closes the end of the hull.
Rib closingRib(Rib rib) {
    for (glm::vec3& point : rib) point.x = 0;
    return rib;
}

void addHull(MeshBuilder& paint, const glm::vec3& color) {
    std::vector<Rib> ribs{closingRib(hullRib(-2.2f))};
    for (int step = -44; step <= 44; ++step) ribs.push_back(hullRib(0.05f * static_cast<float>(step)));
    ribs.push_back(closingRib(ribs.back()));

    const std::array strips{trimBlack, color, color, color, stripeWhite, color};
    for (std::size_t i = 1; i < ribs.size(); ++i)
        for (std::size_t strip = 0; strip < strips.size(); ++strip)
            addPanels(paint, ribs[i - 1], ribs[i], strip, strips[strip]);
}

Rib cabinRib(float z, float halfWidth, float top) {
    return {{0.8f, hullOutline(z).y - 0.04f, z},
            {halfWidth + 0.06f, top - 0.07f, z},
            {halfWidth, top - 0.02f, z},
            {0.27f, top, z},
            {0.06f, top, z},
            {0, top, z}};
}

void addCabin(MeshBuilder& paint, const glm::vec3& color) {
    const std::array ribs{cabinRib(-1.8f, 0.62f, 0.94f), cabinRib(-1.55f, 0.61f, 1.04f),
                          cabinRib(-0.8f, 0.54f, 1.3f),  cabinRib(-0.68f, 0.54f, 1.32f),
                          cabinRib(0.1f, 0.55f, 1.32f),  cabinRib(0.95f, 0.72f, 0.88f)};
    // From the tail to the nose, and from the side to the middle.
    using Strips = std::array<glm::vec3, 5>;
    const Strips solid{color, color, color, stripeWhite, color};
    const Strips glazed{windowBlue, color, windowBlue, windowBlue, windowBlue};
    const Strips roof{windowBlue, color, color, stripeWhite, color};
    const std::array bays{solid, glazed, solid, roof, glazed};
    for (std::size_t bay = 0; bay < bays.size(); ++bay)
        for (std::size_t strip = 0; strip < solid.size(); ++strip)
            addPanels(paint, ribs[bay], ribs[bay + 1], strip, bays[bay][strip]);
}

void addFittings(MeshBuilder& paint, MeshBuilder& trim, const glm::vec3& color) {
    // The hull has no inside, so these line the wheel arches.
    trim.box({1.3f, 0.6f, 3.9f}, sheaf::Transform::at({0, 0.44, -0.15}), trimBlack);
    for (const float z : {-1.76f, -0.88f, 0.88f, 1.76f})
        trim.box({1.74f, 0.52f, 0.04f}, sheaf::Transform::at({0, 0.42, z}), trimBlack);

    trim.box({1.6f, 0.04f, 0.5f}, sheaf::Transform::at({0, 0.16, 2.03}), trimBlack);  // The splitter.
    trim.box({0.9f, 0.16f, 0.04f}, sheaf::Transform::at({0, 0.33, 2.2}), trimBlack);  // The grille.
    trim.box({1.56f, 0.2f, 0.04f}, sheaf::Transform::at({0, 0.69, -2.2}), trimBlack); // Behind the tail lamps.
    trim.box({1.4f, 0.22f, 0.12f}, sheaf::Transform::at({0, 0.27, -2.2}), trimBlack); // The diffuser.
    addBoxPair(trim, {0.2f, 0.08f, 0.1f}, {0.45f, 0.3f, -2.25f}, glm::vec3(0.5f));    // Exhausts.
    addBoxPair(paint, {0.2f, 0.1f, 0.1f}, {0.94f, 0.96f, 0.55f}, color);              // Mirrors.

    // The wing, on its struts and between its end plates.
    trim.box({1.8f, 0.035f, 0.36f}, sheaf::Transform::at({0, 1.2, -2.05}) * turned(0.15f, xAxis), trimBlack);
    addBoxPair(trim, {0.04f, 0.3f, 0.16f}, {0.5f, 1.05f, -2}, trimBlack);
    addBoxPair(paint, {0.025f, 0.17f, 0.42f}, {0.9f, 1.2f, -2.05f}, color);
}

sheaf::MeshPart lampPair(const glm::vec3& size, const glm::vec3& center, const glm::vec3& glow) {
    MeshBuilder lamps;
    addBoxPair(lamps, size, center, glm::vec3(0.05f));
    const auto material = plainMaterial(0.3f);
    material->set("emissive", glow);
    return lamps.part(material);
}

} // namespace

sheaf::GeometryObject makeCarBody(const glm::vec3& color) {
    MeshBuilder paint, trim;
    addHull(paint, color);
    addCabin(paint, color);
    addFittings(paint, trim, color);
    const auto lacquer = plainMaterial(0.35f);
    lacquer->set("clearcoat", 1).set("metallic", 0.3);
    return {.parts = {paint.part(lacquer), trim.part(plainMaterial(0.6f)),
                      lampPair({0.48f, 0.08f, 0.04f}, {0.48f, 0.7f, -2.22f}, {1, 0.02f, 0.005f}),
                      lampPair({0.3f, 0.08f, 0.06f}, {0.5f, 0.47f, 2.19f}, {3, 2.8f, 2.2f})}};
}

sheaf::GeometryObject makeWheel() {
    constexpr glm::vec3 rubber(0.02f), alloy(0.75f);
    const sheaf::Transform onAxle = turned(pi / 2, zAxis);
    MeshBuilder wheel;
    // Each disc is a little wider than the one around it, and so shows on both sides.
    wheel.shape(sheaf::makeCylinder(wheelRadius, tyreWidth, 20), onAxle, rubber);
    wheel.shape(sheaf::makeCylinder(0.26f, tyreWidth + 0.01f, 20), onAxle, alloy);
    wheel.shape(sheaf::makeCylinder(0.23f, tyreWidth + 0.02f, 20), onAxle, trimBlack);
    for (int spoke = 0; spoke < 5; ++spoke)
        wheel.box({tyreWidth + 0.04f, 0.24f, 0.06f},
                  turned(0.4f * pi * static_cast<float>(spoke), xAxis) * sheaf::Transform::at({0, 0.12, 0}), alloy);
    return {.parts = {wheel.part(plainMaterial(0.55f))}};
}

} // namespace racing
