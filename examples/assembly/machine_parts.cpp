#include "machine_parts.hpp"

#include <sheaf/geometry/primitives.hpp>

#include <cmath>

namespace assembly {
namespace {

/// A bearing's ring, from the radius of its `seat` to that of the `shoulder` beside the balls' groove.
sheaf::MeshData makeRace(float seat, float shoulder, float width, const Disc& ball) {
    const float outwards = seat > shoulder ? 1 : -1;
    const float grooveAngle = std::acos(std::abs(shoulder - ball.center.x) / ball.radius);

    // The inner ring's profile is the outer one's, turned half way around the ball.
    const float end = outwards * width / 2;
    Path profile{{shoulder, -end}, {seat, -end}, {seat, end}, {shoulder, end}};
    for (int step = 4; step >= -4; --step)
        profile.push_back(ball.center + outwards * polar(ball.radius, grooveAngle * float(step) / 4));
    return loft(revolve(profile));
}

} // namespace

sheaf::MeshData makeGear(const GearShape& shape) {
    constexpr int slices = 6;
    const Path teeth = gearOutline(shape.teeth, shape.toothModule);
    const float pitchRadius = shape.toothModule * float(shape.teeth) / 2;
    const float twistPerMillimetre = std::tan(glm::radians(shape.helixDegrees)) / pitchRadius;

    std::vector<Ring> rings;
    for (int slice = 0; slice <= slices; ++slice) {
        const float z = shape.width * (float(slice) / slices - 0.5f);
        rings.push_back({turned(teeth, twistPerMillimetre * z), z});
    }
    // Each point of the body lies straight in from one of the teeth's, so that no triangle folds over.
    for (const glm::vec2& place : shape.body) {
        Path outline = turned(teeth, twistPerMillimetre * place.y);
        for (glm::vec2& point : outline) point = place.x * glm::normalize(point);
        rings.push_back({std::move(outline), place.y});
    }
    return loft(rings);
}

BallBearing makeBallBearing(float boreRadius, float outerRadius, float width) {
    const Disc ball{.center = {(boreRadius + outerRadius) / 2, 0}, .radius = 0.3f * (outerRadius - boreRadius)};
    const float gap = 0.6f * ball.radius;
    constexpr int balls = 12;
    return {.innerRing = makeRace(boreRadius, ball.center.x - gap, width, ball),
            .outerRing = makeRace(outerRadius, ball.center.x + gap, width, ball),
            .ball = sheaf::makeSphere(ball.radius, 24),
            .ballCenters = circle({.radius = ball.center.x}, balls)};
}

sheaf::MeshData makeHexBolt(float diameter, float length) {
    constexpr int segments = 24;
    const float radius = diameter / 2, flange = diameter, head = 0.85f * diameter;
    std::vector<Ring> rings =
        revolve({{0, -length}, {radius - 1, -length}, {radius, 1 - length}, {radius, 0}, {flange, 0}, {flange, 1.2f}},
                segments);
    const Path flats = hexagon(1.5f * diameter, segments);
    rings.push_back({flats, 1.2f});
    rings.push_back({flats, head});
    rings.push_back({circle({}, segments), head});
    return loft(rings);
}

std::vector<Path> holesAt(const Path& places, float diameter) {
    std::vector<Path> holes;
    for (const glm::vec2& place : places) holes.push_back(circle({place, diameter / 2}, 24));
    return holes;
}

} // namespace assembly
