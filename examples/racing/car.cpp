#include "car.hpp"

#include <algorithm>

namespace racing {
namespace {

// In metres a second squared.
constexpr float enginePull = 11, brakePull = 18, roadGrip = 21, grassGrip = 11;

/// Moves `value` most of the way to `goal` in `lag` seconds.
void follow(float& value, float goal, float lag, float seconds) {
    value = glm::mix(goal, value, std::exp(-seconds / lag));
}

} // namespace

float Car::slip() const {
    // The small extra speed keeps the angle calm while the car stands.
    return std::atan2(-glm::dot(velocity, leftOf(forward())), std::abs(forwardSpeed()) + 1);
}

void Car::drive(const Controls& controls, bool isOnRoad, float seconds) {
    follow(steering, controls.steering, 0.12f, seconds);

    // Steering swings the nose round, and a slide swings it back. Where the two balance, the car holds a drift.
    const float rolling = glm::clamp(forwardSpeed() / 10, -1.f, 1.f);
    follow(turnRate, rolling * (1.6f * steering - 1.5f * slip()), 0.12f, seconds);
    heading += turnRate * seconds;

    // Tyres pull harder the more they slip, but never beyond their grip.
    cornering = (isOnRoad ? roadGrip : grassGrip) * slip() / (std::abs(slip()) + 0.2f);
    const bool isBraking = controls.throttle * forwardSpeed() < 0;
    const float gear = controls.throttle < 0 ? 0.3f : 1;
    const float push = controls.throttle * (isBraking ? brakePull : gear * enginePull);
    const float drag = (isOnRoad ? 0.08f : 0.5f) + 0.002f * speed();
    velocity += (push * forward() + cornering * leftOf(forward()) - drag * velocity) * seconds;
    place += velocity * seconds;
}

} // namespace racing
