#include "track.hpp"

#include <algorithm>
#include <array>

namespace racing {
namespace {

constexpr std::size_t stationCount = 600;

/// The corners of a polygon, which the track rounds off.
constexpr std::array<glm::vec2, 18> layout{{{0, -45},
                                            {0, -20},
                                            {0, 30},
                                            {0, 110},
                                            {-25, 175},
                                            {25, 230},
                                            {90, 210},
                                            {100, 145},
                                            {140, 105},
                                            {205, 130},
                                            {260, 85},
                                            {235, 5},
                                            {170, -15},
                                            {140, -65},
                                            {95, -85},
                                            {52, -90},
                                            {23, -85},
                                            {3, -67}}};

/// A closed cubic B-spline, whose curvature has no jumps. `t` grows by 1 for each corner.
glm::vec2 splineAt(float t) {
    const auto corner = [&](std::size_t ahead) {
        return layout[(static_cast<std::size_t>(t) + ahead) % layout.size()];
    };
    const float u = glm::fract(t), v = 1 - u;
    return (v * v * v * corner(0) + (4 - 3 * u * u * (1 + v)) * corner(1) + (4 - 3 * v * v * (1 + u)) * corner(2) +
            u * u * u * corner(3)) /
           6.f;
}

} // namespace

Track::Track() {
    // The spline's own pace is uneven, so measure it in small steps first.
    constexpr float step = 1.f / 1024;
    std::vector<float> distances{0};
    while (distances.size() <= layout.size() * 1024) {
        const float t = step * static_cast<float>(distances.size());
        distances.push_back(distances.back() + glm::distance(splineAt(t - step), splineAt(t)));
    }
    spacing_ = distances.back() / stationCount;
    for (std::size_t i = 0; i < stationCount; ++i) {
        const auto reached = std::ranges::lower_bound(distances, spacing_ * static_cast<float>(i));
        stations_.push_back({.place = splineAt(step * static_cast<float>(reached - distances.begin()))});
    }

    for (std::size_t i = 0; i < stationCount; ++i) {
        Station& station = stations_[i];
        const glm::vec2 arriving = station.place - stations_[(i + stationCount - 1) % stationCount].place;
        const glm::vec2 leaving = stations_[(i + 1) % stationCount].place - station.place;
        station.forward = glm::normalize(arriving + leaving);
        station.curvature = angleBetween(arriving, leaving) / spacing_;
    }
}

Station Track::at(float distance) const {
    const float index = glm::fract(distance / length()) * stationCount;
    const Station& before = stations_[static_cast<std::size_t>(index) % stationCount];
    const Station& after = stations_[static_cast<std::size_t>(index + 1) % stationCount];
    const float share = glm::fract(index);
    return {glm::mix(before.place, after.place, share), glm::normalize(glm::mix(before.forward, after.forward, share)),
            glm::mix(before.curvature, after.curvature, share)};
}

TrackPosition Track::locate(const glm::vec2& place) const {
    const auto nearest = std::ranges::min_element(
        stations_, {}, [&](const Station& station) { return glm::dot(place - station.place, place - station.place); });
    const glm::vec2 away = place - nearest->place;
    return {.distance = spacing_ * static_cast<float>(nearest - stations_.begin()) + glm::dot(away, nearest->forward),
            .offset = glm::dot(away, leftOf(nearest->forward))};
}

} // namespace racing
