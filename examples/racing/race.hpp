// Who is where, and for how long. Nothing here knows of drawing.
#pragma once

#include "car.hpp"

#include <optional>
#include <string_view>

namespace racing {

struct Driver {
    std::string_view name;
    glm::vec3 color;
    float lane; ///< The offset that the autopilot keeps.
    float lead; ///< Rivals keep the race close: each tries to stay this many metres ahead of the player.
};

struct Racer {
    Driver driver;
    Car car;
    /// The distance counts on from lap to lap, and is negative on the grid.
    TrackPosition position;

    [[nodiscard]] bool isOnRoad() const { return std::abs(position.offset) < Track::halfWidth + 1; }
};

class Race {
public:
    Race();

    /// One short step, of a sixtieth of a second or less.
    void advance(const Controls& playerControls, float seconds);

    [[nodiscard]] const Track& track() const { return track_; }
    /// The player is the first.
    [[nodiscard]] const std::vector<Racer>& racers() const { return racers_; }
    [[nodiscard]] const Racer& player() const { return racers_.front(); }

    // The player's, counted from 1.
    [[nodiscard]] int rank() const;
    [[nodiscard]] int lap() const { return lap_; }

    [[nodiscard]] float lapSeconds() const { return lapSeconds_; }
    [[nodiscard]] std::optional<float> bestLapSeconds() const { return bestLapSeconds_; }

private:
    [[nodiscard]] Controls rivalControls(const Racer& rival) const;
    void keepOnTrack(Racer& racer) const;
    void timeLap(float seconds);

    Track track_;
    std::vector<Racer> racers_;
    int lap_ = 1;
    float lapSeconds_ = 0;
    std::optional<float> bestLapSeconds_;
};

} // namespace racing
