#include "modelling.hpp"
#include "random.hpp"
#include "scenery.hpp"

#include <sheaf/geometry/primitives.hpp>
#include <sheaf/resource/label.hpp>

namespace racing {
namespace {

constexpr glm::vec3 signNavy(0.012f, 0.025f, 0.09f), signWhite(0.85f), signRed(0.7f, 0.04f, 0.02f), steel(0.45f);

/// Beside the track, with X to the drivers' right, and Z towards them as they come.
sheaf::Transform facingDrivers(const Track& track, const TrackPosition& position) {
    const Station station = track.at(position.distance);
    const glm::vec3 place = inWorld(station.beside(position.offset));
    return sheaf::Transform::lookingAt(place, place + inWorld(station.forward));
}

void addGantry(sheaf::Scene& scene, const sheaf::Transform& place) {
    constexpr float span = 2 * Track::barrierOffset + 2, height = 7.6f, square = 0.65f;
    MeshBuilder gantry;
    gantry.box({span, 4 * square, 0.8f}, sheaf::Transform::at({0, height, 0}), signNavy);
    for (const float side : {-1.f, 1.f}) {
        gantry.box({0.9f, 9.2f, 1.1f}, sheaf::Transform::at({side * span / 2, 4.6f, 0}), signRed);
        for (int row = 0; row < 4; ++row) {
            for (int column = row % 2; column < 6; column += 2) {
                const glm::vec2 offset = square * glm::vec2(column, row);
                gantry.box({square, square, 0.84f},
                           sheaf::Transform::at({side * (9.4f + offset.x), height - 1.5f * square + offset.y, 0}),
                           signWhite);
            }
        }
    }
    const sheaf::NodeId node = scene.add(gantry.part(plainMaterial(0.6f)), {.transform = place});
    const auto title = sheaf::Label::flat("SHEAF GRAND PRIX", 1.6f, {.boldness = 0.06f});
    for (const float facing : {0.f, pi})
        scene.add(title, {.parent = node, .transform = turned(facing, yAxis) * sheaf::Transform::at({0, height, 0.4})});
}

/// Its rows run along Z, and rise towards +X.
void addGrandstand(sheaf::Scene& scene, const sheaf::Transform& place) {
    constexpr float length = 44;
    constexpr std::array<glm::vec3, 5> shirts{signRed, signWhite, signNavy, {0.9f, 0.55f, 0.03f}, {0.03f, 0.3f, 0.7f}};
    const sheaf::MeshData head = sheaf::makeSphere(0.15f, 6);
    Random random;
    MeshBuilder stand;
    for (int row = 0; row < 8; ++row) {
        const float x = 1.1f * static_cast<float>(row), floor = 1.2f + 0.6f * static_cast<float>(row);
        stand.box({1.1f, floor, length}, sheaf::Transform::at({x, floor / 2, 0}), steel);
        for (int seat = -25; seat <= 25; ++seat) {
            if (random.between(0, 1) < 0.25f) continue;
            const float z = 0.84f * static_cast<float>(seat) + random.between(-0.15f, 0.15f);
            const glm::vec3& shirt = shirts[static_cast<std::size_t>(random.between(0, 100)) % shirts.size()];
            stand.box({0.35f, 0.7f, 0.5f}, sheaf::Transform::at({x, floor + 0.35f, z}), shirt);
            stand.shape(head, sheaf::Transform::at({x, floor + 0.85f, z}),
                        glm::vec3(0.7f, 0.42f, 0.28f) * random.between(0.25f, 1));
        }
    }
    for (int bay = -5; bay <= 5; ++bay) {
        stand.box({0.25f, 8.4f, 0.25f}, sheaf::Transform::at({8.3, 4.2, 4 * bay}), signWhite);
        stand.box({10, 0.25f, 4}, sheaf::Transform::at({3.8, 9, 4 * bay}) * turned(-0.13f, zAxis),
                  bay % 2 == 0 ? signWhite : signRed);
    }
    scene.add(stand.part(plainMaterial(0.8f)), {.transform = place});
}

/// Arrows stand on the outside of each tight bend.
void addArrows(sheaf::Scene& scene, const Track& track) {
    MeshBuilder sign;
    sign.box({0.12f, 1.6f, 0.12f}, sheaf::Transform::at({0, 0.8, -0.1}), steel);
    sign.box({1.5f, 1.2f, 0.08f}, sheaf::Transform::at({0, 2, 0}), {0.9f, 0.6f, 0.02f});
    const sheaf::ObjectId board = scene.addObject({.parts = {sign.part(plainMaterial(0.6f))}});
    const sheaf::TextStyle ink{.color = {signNavy, 1}, .boldness = 0.1f};
    const auto left = sheaf::Label::flat("←", 1.1f, ink), right = sheaf::Label::flat("→", 1.1f, ink);

    for (int distance = 0; distance < static_cast<int>(track.length()); distance += 10) {
        const float curvature = track.at(static_cast<float>(distance)).curvature;
        if (std::abs(curvature) < 1.f / 70) continue;
        const float inside = glm::sign(curvature);
        const TrackPosition position{static_cast<float>(distance), -inside * (Track::barrierOffset + 1.2f)};
        const sheaf::NodeId node =
            scene.add(board, {.transform = facingDrivers(track, position) * turned(-0.7f * inside, yAxis)});
        scene.add(inside > 0 ? left : right, {.parent = node, .transform = sheaf::Transform::at({0, 2, 0.04})});
    }
}

} // namespace

void addTrackside(sheaf::Scene& scene, const Track& track) {
    addGantry(scene, facingDrivers(track, {}));
    addGrandstand(scene, facingDrivers(track, {.distance = 27, .offset = -Track::barrierOffset - 3}));
    addArrows(scene, track);
}

} // namespace racing
