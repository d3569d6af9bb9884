#pragma once

#include "loaders/fbx/document/record.hpp"

#include <array>
#include <span>

namespace sheaf::fbx {

/// A value at a time, and the way from there to the next key.
struct Key {
    enum class Way : std::uint8_t { Hold, HoldNext, Linear, Cubic };
    /// Where the slopes at this key come from.
    enum class Slopes : std::uint8_t {
        Given,
        Spline,  ///< Through the keys on both sides.
        Clamped, ///< The same, but flat beside a key of the same value.
        Bounded, ///< The same, but never overshooting.
        Tension, ///< From `given`, which are tension, continuity and bias.
    };

    /// In seconds. It is a float because a `Curve`'s times are, and a step must fall on its key exactly.
    float time = 0;
    float value = 0;
    Way way = Way::Linear;
    Slopes slopes = Slopes::Given;
    /// Per second: the slope that leaves this key, and the one that arrives at the next.
    std::array<float, 3> given{};
    /// How far those two reach, as shares of the time between the keys.
    float leavingWeight = 1.0f / 3, arrivingWeight = 1.0f / 3;
};

/// What a curve does before its first key or after its last.
struct Extrapolation {
    /// By the file's letters.
    enum class Kind : char { Hold = 'C', KeepSlope = 'K', Repeat = 'R', Mirror = 'M', Accumulate = 'A' };
    Kind kind = Kind::Hold;
    /// After this many, the value holds.
    double repetitions = std::numeric_limits<double>::infinity();

    [[nodiscard]] bool repeats() const { return kind != Kind::Hold && kind != Kind::KeepSlope; }
};

/// One number over time, as an animator keyed it. For one thread at a time.
class KeyCurve {
public:
    /// Needs at least one key, in the order of time.
    KeyCurve(std::vector<Key> keys, Extrapolation before, Extrapolation after);

    [[nodiscard]] float firstTime() const { return keys_.front().time; }
    [[nodiscard]] float lastTime() const { return keys_.back().time; }
    [[nodiscard]] double valueAt(double time) const;
    /// Appends times between which it is smooth: at least those from `begin` to `end`. A jump gives one on each side.
    void addCorners(float begin, float end, std::vector<float>& times, ExpansionBudget& budget) const;

private:
    void settleSlopes();
    [[nodiscard]] double valueWithinKeys(double time) const;
    [[nodiscard]] double slopeAtEnd(bool isAfter) const;

    std::vector<Key> keys_;
    Extrapolation before_, after_;
    /// The key at or before the time last asked for. Times mostly come in order, so this spares a search.
    mutable std::size_t lastKey_ = 0;
};

/// The times, from `begin` to `end`, between which all of `curves` are smooth.
[[nodiscard]] std::vector<float> cornersOf(std::span<const KeyCurve* const> curves, float begin, float end,
                                           ExpansionBudget& budget);

} // namespace sheaf::fbx
