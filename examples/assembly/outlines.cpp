#include "outlines.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace assembly {
namespace {

float involute(float angle) {
    return std::tan(angle) - angle;
}

} // namespace

glm::vec2 polar(float radius, float angle) {
    return radius * glm::vec2(std::cos(angle), std::sin(angle));
}

Path circle(const Disc& disc, int points) {
    Path outline;
    for (int i = 0; i < points; ++i)
        outline.push_back(disc.center + polar(disc.radius, fullTurn * float(i) / float(points)));
    return outline;
}

Path hexagon(float acrossFlats, int points) {
    constexpr float side = fullTurn / 6;
    Path outline;
    for (int i = 0; i < points; ++i) {
        const float angle = fullTurn * float(i) / float(points);
        const float fromMiddleOfSide = std::fmod(angle, side) - side / 2;
        outline.push_back(polar(acrossFlats / 2 / std::cos(fromMiddleOfSide), angle));
    }
    return outline;
}

Path beltAround(const std::vector<Disc>& discs) {
    // In each direction, the belt lies on the disc that reaches furthest.
    Path outline;
    for (const glm::vec2& direction : circle({.radius = 1}, 96)) {
        const auto reach = [&](const Disc& disc) { return glm::dot(disc.center, direction) + disc.radius; };
        const Disc& furthest = *std::ranges::max_element(discs, {}, reach);
        outline.push_back(furthest.center + furthest.radius * direction);
    }
    return outline;
}

Path gearOutline(int teeth, float toothModule) {
    constexpr float pressureAngle = glm::radians(20.f);
    const float toothAngle = fullTurn / float(teeth);
    const float pitchRadius = toothModule * float(teeth) / 2;
    const float baseRadius = pitchRadius * std::cos(pressureAngle);

    // A flank is the path of a thread's end as it unwinds from the base circle. Below that circle it is straight.
    const auto halfWidthAt = [&](float radius) {
        const float unwound = std::acos(std::min(baseRadius / radius, 1.f));
        return toothAngle / 4 + involute(pressureAngle) - involute(unwound);
    };
    const std::array upFlank{pitchRadius - 1.25f * toothModule, pitchRadius - 0.3f * toothModule,
                             pitchRadius + 0.4f * toothModule, pitchRadius + toothModule};
    std::array downFlank = upFlank;
    std::ranges::reverse(downFlank);

    Path outline;
    for (int tooth = 0; tooth < teeth; ++tooth) {
        const float middle = float(tooth) * toothAngle;
        for (const float radius : upFlank) outline.push_back(polar(radius, middle - halfWidthAt(radius)));
        for (const float radius : downFlank) outline.push_back(polar(radius, middle + halfWidthAt(radius)));
    }
    return outline;
}

Path turned(Path path, float angle) {
    const glm::vec2 x = polar(1, angle);
    const glm::vec2 y(-x.y, x.x);
    for (glm::vec2& point : path) point = point.x * x + point.y * y;
    return path;
}

Path subdivided(const Path& path, float longest) {
    Path finer;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
        const glm::vec2 step = path[i + 1] - path[i];
        const int pieces = int(std::ceil(glm::length(step) / longest));
        for (int piece = 0; piece < pieces; ++piece) finer.push_back(path[i] + step * (float(piece) / float(pieces)));
    }
    finer.push_back(path.back());
    return finer;
}

} // namespace assembly
