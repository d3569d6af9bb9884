#include "car.hpp"

#include <algorithm>

namespace racing {
namespace {

/// The highest speed from which a car can still brake for every bend ahead.
float safeSpeed(const Track& track, float distance, float pace) {
    constexpr float cornering = 15, braking = 8;
    float speed = 35 * pace;
    for (int step = 0; step < 24; ++step) {
        const float ahead = 4 * static_cast<float>(step);
        const float radius = 1 / std::max(std::abs(track.at(distance + ahead).curvature), 0.001f);
        speed = std::min(speed, std::min(pace, 1.f) * std::sqrt(cornering * radius + 2 * braking * ahead));
    }
    return speed;
}

} // namespace

Controls autopilot(const Car& car, const Track& track, float lane, float pace) {
    const float distance = track.locate(car.place).distance;
    const float lookAhead = 6 + 0.5f * car.speed();
    const glm::vec2 goal = track.at(distance + lookAhead).beside(lane);

    // In a drift it is the car's course that must be aimed. Its nose counts only while it has none.
    const glm::vec2 course = car.velocity + 0.5f * car.forward();
    const float arcCurvature = 2 * std::sin(angleBetween(course, goal - car.place)) / lookAhead;
    // Steer for the pull that such an arc takes, and more for what is still missing.
    const float pull = arcCurvature * std::pow(std::max(car.speed(), 8.f), 2.f);
    const float steering = 0.05f * pull + 0.08f * (pull - car.cornering);
    return {.throttle = glm::clamp(0.6f * (safeSpeed(track, distance, pace) - car.forwardSpeed()), -1.f, 1.f),
            .steering = glm::clamp(steering, -1.f, 1.f)};
}

} // namespace racing
