// Grass, asphalt and paint all lie in one plane. Their materials' depth biases say which shows.
#include "modelling.hpp"
#include "scenery.hpp"

#include <sheaf/resource/decal.hpp>

namespace racing {
namespace {

constexpr glm::vec3 roadWhite(0.85f), kerbRed(0.7f, 0.03f, 0.025f);

/// The piece of track between two stations.
struct Stretch {
    Station from, to;
    bool isOdd;

    /// Draws a line of the cross-section along the stretch. Each end is an offset to the left and a height. The face
    /// looks up if `b` is to the left of `a`.
    void sweep(MeshBuilder& mesh, const glm::vec2& a, const glm::vec2& b, const glm::vec3& color) const {
        mesh.quad({inWorld(from.beside(a.x), a.y), inWorld(to.beside(a.x), a.y), inWorld(to.beside(b.x), b.y),
                   inWorld(from.beside(b.x), b.y)},
                  color);
    }
    /// A band on the ground, between two offsets in any order.
    void band(MeshBuilder& mesh, float a, float b, const glm::vec3& color) const {
        sweep(mesh, {std::min(a, b), 0}, {std::max(a, b), 0}, color);
    }
    [[nodiscard]] bool isBend() const { return std::abs(from.curvature) > 1.f / 170; }
};

/// `side` is 1 on the left and -1 on the right.
void paintEdge(MeshBuilder& paint, const Stretch& stretch, float side) {
    const float edge = side * Track::halfWidth;
    stretch.band(paint, edge - 0.4f * side, edge - 0.2f * side, roadWhite);
    if (stretch.isBend()) stretch.band(paint, edge, edge + 1.3f * side, stretch.isOdd ? kerbRed : roadWhite);
}

void buildBarrier(MeshBuilder& barriers, const Stretch& stretch, float side) {
    constexpr glm::vec3 concrete(0.66f), blue(0.02f, 0.13f, 0.5f);
    const float right = side * (Track::barrierOffset + 0.2f) - 0.2f, left = right + 0.4f;
    const glm::vec3 color = stretch.isBend() && stretch.isOdd ? blue : concrete;
    stretch.sweep(barriers, {right, 0}, {right + 0.1f, 0.9f}, color);
    stretch.sweep(barriers, {right + 0.1f, 0.9f}, {left - 0.1f, 0.9f}, color);
    stretch.sweep(barriers, {left - 0.1f, 0.9f}, {left, 0}, color);
}

void paintStartLine(MeshBuilder& paint, const Track& track) {
    constexpr float square = 0.7f;
    for (int row = 0; row < 4; ++row) {
        const float distance = square * static_cast<float>(row);
        const Stretch stretch{track.at(distance), track.at(distance + square), false};
        for (int column = -8 + row % 2; column < 8; column += 2)
            stretch.band(paint, square * static_cast<float>(column), square * static_cast<float>(column + 1),
                         roadWhite);
    }
}

/// Decals need no mesh that fits the road. These have no image, which a software driver would pay for on every pixel.
void addGridMarks(sheaf::Scene& scene, const Track& track) {
    const auto mark = std::make_shared<sheaf::Decal>(
        sheaf::DecalStyle{.size = {2.6f, 0.3f, 0.5f}, .color = {0.9f, 0.6f, 0.02f, 1}, .receivers = sceneryLayer});
    for (int slot = 0; slot < Track::gridSlots; ++slot) {
        const TrackPosition position = Track::gridSlot(slot);
        const Station ahead = track.at(position.distance + 2.8f);
        const glm::vec3 place = inWorld(ahead.beside(position.offset));
        scene.add(mark, {.transform = sheaf::Transform::lookingAt(place, place - yAxis, inWorld(ahead.forward))});
    }
}

} // namespace

void addRoad(sheaf::Scene& scene, const Track& track) {
    MeshBuilder asphalt, paint, barriers;
    const std::vector<Station>& stations = track.stations();
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const Stretch stretch{stations[i], stations[(i + 1) % stations.size()], i % 2 == 1};
        stretch.band(asphalt, -Track::halfWidth, Track::halfWidth, {0.17f, 0.17f, 0.185f});
        if (i % 5 < 2) stretch.band(paint, -0.08f, 0.08f, roadWhite);
        for (const float side : {-1.f, 1.f}) {
            paintEdge(paint, stretch, side);
            buildBarrier(barriers, stretch, side);
        }
    }
    paintStartLine(paint, track);

    const auto asphaltMaterial = grainyMaterial(0.8f, 4, 0.35f), paintMaterial = grainyMaterial(0.7f, 4, 0.12f);
    asphaltMaterial->setDepth({.bias = 1});
    paintMaterial->setDepth({.bias = 2});
    scene.add(asphalt.part(asphaltMaterial), {.flags = {.castShadow = false}});
    scene.add(paint.part(paintMaterial), {.flags = {.castShadow = false}});
    scene.add(barriers.part(plainMaterial(0.8f)));
    addGridMarks(scene, track);
}

} // namespace racing
