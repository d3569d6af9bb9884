#include "race.hpp"

#include <algorithm>
#include <array>

namespace racing {
namespace {

constexpr std::array<Driver, Track::gridSlots> drivers{{{"You", {0.55f, 0.008f, 0.006f}, 0, 0},
                                                        {"Comet", {0.01f, 0.17f, 0.8f}, 2.6f, 33},
                                                        {"Föhn", {0.95f, 0.55f, 0.01f}, -2.6f, 21},
                                                        {"Éclair", {0.01f, 0.45f, 0.3f}, -2.6f, -20},
                                                        {"Vortex", {0.35f, 0.06f, 0.7f}, 2.6f, -32}}};

/// The point on a car's spine that is nearest to `place`.
glm::vec2 nearestOnSpine(const Car& car, const glm::vec2& place) {
    return car.place + glm::clamp(glm::dot(place - car.place, car.forward()), -1.2f, 1.2f) * car.forward();
}

/// To each other, cars are capsules that do not bounce.
void collide(Car& a, Car& b) {
    constexpr float diameter = 2.1f;
    const glm::vec2 onA = nearestOnSpine(a, nearestOnSpine(b, a.place));
    const glm::vec2 onB = nearestOnSpine(b, onA);
    const float gap = glm::distance(onA, onB);
    if (gap >= diameter || gap == 0) return;
    const glm::vec2 apart = (onB - onA) / gap;
    const glm::vec2 shove = apart * (diameter - gap) / 2.f;
    const glm::vec2 impulse = apart * std::max(glm::dot(a.velocity - b.velocity, apart), 0.f) / 2.f;
    a.place -= shove;
    b.place += shove;
    a.velocity -= impulse;
    b.velocity += impulse;
}

} // namespace

Race::Race() {
    for (const Driver& driver : drivers) {
        const auto slot = std::ranges::count_if(drivers, [&](const Driver& other) { return other.lead > driver.lead; });
        const TrackPosition position = Track::gridSlot(static_cast<int>(slot));
        const Station station = track_.at(position.distance);
        const Car car{.place = station.beside(position.offset), .heading = angleBetween({0, 1}, station.forward)};
        racers_.push_back({driver, car, position});
    }
}

void Race::advance(const Controls& playerControls, float seconds) {
    for (Racer& racer : racers_)
        racer.car.drive(&racer == &player() ? playerControls : rivalControls(racer), racer.isOnRoad(), seconds);
    for (std::size_t i = 0; i < racers_.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) collide(racers_[i].car, racers_[j].car);
    for (Racer& racer : racers_) keepOnTrack(racer);
    timeLap(seconds);
}

int Race::rank() const {
    const auto isAhead = [&](const Racer& racer) { return racer.position.distance > player().position.distance; };
    return 1 + static_cast<int>(std::ranges::count_if(racers_, isAhead));
}

Controls Race::rivalControls(const Racer& rival) const {
    const float behindPlan = player().position.distance + rival.driver.lead - rival.position.distance;
    return autopilot(rival.car, track_, rival.driver.lane, glm::clamp(1 + behindPlan / 50, 0.75f, 1.3f));
}

void Race::keepOnTrack(Racer& racer) const {
    const TrackPosition found = track_.locate(racer.car.place);
    racer.position.distance += std::remainder(found.distance - racer.position.distance, track_.length());
    racer.position.offset = found.offset;

    const float intoBarrier = std::abs(found.offset) + 1.6f - Track::barrierOffset;
    if (intoBarrier <= 0) return;
    const glm::vec2 outwards = glm::sign(found.offset) * leftOf(track_.at(found.distance).forward);
    racer.car.place -= intoBarrier * outwards;
    racer.car.velocity -= 1.3f * std::max(glm::dot(racer.car.velocity, outwards), 0.f) * outwards;
}

void Race::timeLap(float seconds) {
    lapSeconds_ += seconds;
    if (player().position.distance < static_cast<float>(lap_) * track_.length()) return;
    bestLapSeconds_ = std::min(lapSeconds_, bestLapSeconds_.value_or(lapSeconds_));
    lapSeconds_ = 0;
    ++lap_;
}

} // namespace racing
