// The shape of the circuit. It is level, so places on it are the world's X and Z.
#pragma once

#include <sheaf/core/math.hpp>

#include <vector>

namespace racing {

inline glm::vec3 inWorld(const glm::vec2& place, float height = 0) {
    return {place.x, height, place.y};
}

inline glm::vec2 leftOf(const glm::vec2& direction) {
    return {direction.y, -direction.x};
}

/// In radians, positive to the left.
inline float angleBetween(const glm::vec2& from, const glm::vec2& to) {
    return std::atan2(glm::dot(leftOf(from), to), glm::dot(from, to));
}

/// A point on the centre line.
struct Station {
    glm::vec2 place{0};
    glm::vec2 forward{0};
    /// One over the radius, positive in a left turn.
    float curvature = 0;

    /// `offset` metres to the left.
    [[nodiscard]] glm::vec2 beside(float offset) const { return place + offset * leftOf(forward); }
};

/// A place, measured from the centre line.
struct TrackPosition {
    float distance = 0; ///< Along it from the start.
    float offset = 0;   ///< To the left of it.
};

class Track {
public:
    /// From the centre line to the edge of the road, and to the barriers.
    static constexpr float halfWidth = 6, barrierOffset = 12.5f;
    /// The middle of the circuit, and a radius that holds all of it.
    static constexpr glm::vec2 center{110, 65};
    static constexpr float radius = 200;
    static constexpr int gridSlots = 5;

    Track();

    /// Where a car starts. Slot 0 is pole position.
    static TrackPosition gridSlot(int slot) {
        return {-6 - 5 * static_cast<float>(slot), slot % 2 == 0 ? 2.7f : -2.7f};
    }

    [[nodiscard]] float length() const { return spacing_ * static_cast<float>(stations_.size()); }
    /// Evenly spaced from the start line on. The last is followed by the first.
    [[nodiscard]] const std::vector<Station>& stations() const { return stations_; }
    /// Any distance will do, since the track is a loop.
    [[nodiscard]] Station at(float distance) const;
    [[nodiscard]] TrackPosition locate(const glm::vec2& place) const;

private:
    std::vector<Station> stations_;
    float spacing_ = 0;
};

} // namespace racing
