#include "loaders/fbx/animation/key_curve.hpp"

#include "core/bezier.hpp"

#include <cmath>

namespace sheaf::fbx {
namespace {

double slopeBetween(const Key& from, const Key& to) {
    return to.time > from.time ? (double{to.value} - from.value) / (double{to.time} - from.time) : 0;
}

struct KeySlopes {
    double arriving, leaving;
};

/// At the ends of a curve, `previous` or `next` is `key` itself.
KeySlopes automaticSlopes(const Key& previous, const Key& key, const Key& next) {
    const double before = slopeBetween(previous, key), after = slopeBetween(key, next);
    if (key.slopes == Key::Slopes::Tension) {
        const auto [tension, continuity, bias] = key.given;
        const double share = (1.0 - tension) / (&previous == &key || &next == &key ? 1 : 2);
        const double past = share * (1 + bias) * before, future = share * (1 - bias) * after;
        return {(1 - continuity) * past + (1 + continuity) * future,
                (1 + continuity) * past + (1 - continuity) * future};
    }

    double slope = slopeBetween(previous, next);
    const bool isLevel = (&previous != &key && before == 0) || (&next != &key && after == 0);
    if (key.slopes == Key::Slopes::Clamped && isLevel) slope = 0;
    if (key.slopes == Key::Slopes::Bounded) {
        const double steepest = before * after > 0 ? 3 * std::min(std::abs(before), std::abs(after)) : 0;
        slope = std::clamp(slope, -steepest, steepest);
    }
    return {slope, slope};
}

double cubicBetween(const Key& from, const Key& to, double share) {
    const double seconds = double{to.time} - from.time;
    const bool isWeighted = from.leavingWeight != Key().leavingWeight || from.arrivingWeight != Key().arrivingWeight;
    const double parameter = isWeighted ? solveBezier(0, from.leavingWeight, 1 - from.arrivingWeight, 1, share) : share;
    return bezier<double>(from.value, from.value + from.given[0] * seconds * from.leavingWeight,
                          to.value - from.given[1] * seconds * from.arrivingWeight, to.value, parameter);
}

float justBefore(float time) {
    return std::nextafter(time, std::numeric_limits<float>::lowest());
}

float justAfter(float time) {
    return std::nextafter(time, std::numeric_limits<float>::max());
}

} // namespace

KeyCurve::KeyCurve(std::vector<Key> keys, Extrapolation before, Extrapolation after)
    : keys_(std::move(keys)), before_(before), after_(after) {
    settleSlopes();
    // Exporters key everything in every frame, also what never moves.
    const auto isStill = [&](const Key& key) {
        return key.value == keys_[0].value && (key.way != Key::Way::Cubic || (key.given[0] == 0 && key.given[1] == 0));
    };
    if (std::ranges::all_of(keys_, isStill)) keys_.erase(keys_.begin() + 1, keys_.end() - (keys_.size() > 1 ? 1 : 0));
    if (firstTime() == lastTime()) before_ = after_ = {};
}

void KeyCurve::settleSlopes() {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        Key& key = keys_[i];
        if (key.slopes == Key::Slopes::Given) continue;
        Key& previous = keys_[i > 0 ? i - 1 : i];
        const Key& next = keys_[i + 1 < keys_.size() ? i + 1 : i];
        const KeySlopes slopes = automaticSlopes(previous, key, next);
        if (i > 0) previous.given[1] = static_cast<float>(slopes.arriving);
        key.given[0] = static_cast<float>(slopes.leaving);
        key.given[1] = static_cast<float>(slopeBetween(key, next)); // Until the next key says better.
    }
}

double KeyCurve::valueWithinKeys(double time) const {
    if (time <= firstTime()) return keys_.front().value;
    if (time >= lastTime()) return keys_.back().value;
    const auto holdsTime = [&](std::size_t key) {
        return key + 1 < keys_.size() && keys_[key].time <= time && time < keys_[key + 1].time;
    };
    if (holdsTime(lastKey_ + 1)) ++lastKey_;
    if (!holdsTime(lastKey_)) {
        const auto later = std::ranges::upper_bound(keys_, time, {}, [](const Key& key) { return double{key.time}; });
        lastKey_ = static_cast<std::size_t>(later - keys_.begin()) - 1;
    }
    const Key& key = keys_[lastKey_];
    if (time == key.time || lastKey_ + 1 == keys_.size()) return key.value;

    const Key& next = keys_[lastKey_ + 1];
    const double share = (time - key.time) / (double{next.time} - key.time);
    switch (key.way) {
    case Key::Way::Hold: return key.value;
    case Key::Way::HoldNext: return next.value;
    case Key::Way::Linear: return std::lerp(double{key.value}, double{next.value}, share);
    case Key::Way::Cubic: break;
    }
    return cubicBetween(key, next, share);
}

double KeyCurve::slopeAtEnd(bool isAfter) const {
    const std::size_t span = isAfter ? keys_.size() - 2 : 0;
    if (keys_[span].way == Key::Way::Cubic) return keys_[span].given[isAfter ? 1 : 0];
    return keys_[span].way == Key::Way::Linear ? slopeBetween(keys_[span], keys_[span + 1]) : 0;
}

double KeyCurve::valueAt(double time) const {
    const bool isAfter = time > lastTime();
    const Extrapolation& beyond = isAfter ? after_ : before_;
    if ((!isAfter && time >= firstTime()) || beyond.kind == Extrapolation::Kind::Hold) return valueWithinKeys(time);
    const Key& edge = isAfter ? keys_.back() : keys_.front();
    if (beyond.kind == Extrapolation::Kind::KeepSlope) return edge.value + slopeAtEnd(isAfter) * (time - edge.time);

    const double length = double{lastTime()} - firstTime();
    const double passes = std::min(std::abs(time - edge.time) / length, beyond.repetitions);
    const double pass = std::ceil(passes); // The keys themselves are pass 0.
    // How far this pass has come, going away from the keys.
    double share = passes - (pass - 1);
    if (beyond.kind == Extrapolation::Kind::Mirror && std::fmod(pass, 2) == 1) share = 1 - share;
    const double value = valueWithinKeys(isAfter ? firstTime() + share * length : lastTime() - share * length);
    if (beyond.kind != Extrapolation::Kind::Accumulate) return value;
    return value + (isAfter ? pass : -pass) * (double{keys_.back().value} - keys_.front().value);
}

void KeyCurve::addCorners(float begin, float end, std::vector<float>& times, ExpansionBudget& budget) const {
    budget.spend(keys_.size(), sizeof(float));
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        times.push_back(keys_[i].time);
        if (i + 1 == keys_.size() || keys_[i].value == keys_[i + 1].value) continue;
        if (keys_[i].way == Key::Way::Hold) times.push_back(justBefore(keys_[i + 1].time));
        if (keys_[i].way == Key::Way::HoldNext) times.push_back(justAfter(keys_[i].time));
    }

    const double length = double{lastTime()} - firstTime();
    for (const int direction : {-1, 1}) {
        const Extrapolation& beyond = direction > 0 ? after_ : before_;
        const double reach = direction > 0 ? double{end} - lastTime() : double{firstTime()} - begin;
        if (!beyond.repeats() || reach <= 0) continue;
        const auto passes = convertNumber<int>(std::min(std::ceil(reach / length), beyond.repetitions));
        budget.spend(passes, keys_.size() * 3 * sizeof(float));
        for (int pass = 0; pass < passes; ++pass) {
            const bool isMirrored = beyond.kind == Extrapolation::Kind::Mirror && pass % 2 == 0;
            const double start = firstTime() + direction * (pass + 1) * length;
            for (const Key& key : keys_) {
                const double offset = isMirrored ? double{lastTime()} - key.time : double{key.time} - firstTime();
                const auto time = static_cast<float>(start + offset);
                times.insert(times.end(), {justBefore(time), time, justAfter(time)});
            }
        }
    }
}

std::vector<float> cornersOf(std::span<const KeyCurve* const> curves, float begin, float end, ExpansionBudget& budget) {
    std::vector<float> times{begin, end}, own, merged;
    // Curves nearly always share their times, and merging them is then cheaper than sorting.
    for (const KeyCurve* curve : curves) {
        own.clear();
        curve->addCorners(begin, end, own, budget);
        if (!std::ranges::is_sorted(own)) std::ranges::sort(own);
        budget.spend(times.size(), 1);
        merged.resize(times.size() + own.size());
        merged.erase(std::ranges::set_union(times, own, merged.begin()).out, merged.end());
        times.swap(merged);
    }
    std::erase_if(times, [&](float time) { return !(time >= begin && time <= end); });
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace sheaf::fbx
