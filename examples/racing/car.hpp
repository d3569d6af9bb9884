// Arcade physics on level ground. The car points one way and moves another, and its tyres pull the two together.
#pragma once

#include "track.hpp"

namespace racing {

/// Each from -1 to 1.
struct Controls {
    float throttle = 0; ///< Below 0 it brakes, and then reverses.
    float steering = 0; ///< Positive to the left.
};

struct Car {
    glm::vec2 place{0};
    glm::vec2 velocity{0};
    float heading = 0;   ///< In radians to the left of +Z.
    float turnRate = 0;  ///< In radians a second.
    float steering = 0;  ///< It follows the controls with a lag, so that keys can steer gently.
    float cornering = 0; ///< The tyres' pull to the left, in metres a second squared.

    [[nodiscard]] glm::vec2 forward() const { return {std::sin(heading), std::cos(heading)}; }
    [[nodiscard]] float speed() const { return glm::length(velocity); }
    /// Negative in reverse.
    [[nodiscard]] float forwardSpeed() const { return glm::dot(velocity, forward()); }
    /// How far the nose points to the left of the way that the car goes, in radians.
    [[nodiscard]] float slip() const;

    void drive(const Controls& controls, bool isOnRoad, float seconds);
};

/// Follows the track, `lane` metres left of its middle. At a `pace` of 1 it slides through the bends,
/// so more than that only speeds it up on the straights.
Controls autopilot(const Car& car, const Track& track, float lane, float pace);

} // namespace racing
