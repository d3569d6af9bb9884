#include <sheaf/resource/ribbon.hpp>

#include "resource/effect_checks.hpp"

namespace sheaf {

Ribbon::Ribbon(const RibbonStyle& style) : style_(style) {
    using effect_checks::requireWithin;
    if (style.kind != RibbonKind::Mark && style.kind != RibbonKind::Trail)
        fail(ErrorCode::InvalidArgument, "a ribbon's kind must be Mark or Trail");
    if (style.mostPoints > pointLimit)
        fail(ErrorCode::LimitExceeded, "a ribbon holds at most ", pointLimit, " points, not ", style.mostPoints);
    effect_checks::requireLighting(style.lighting);
    requireWithin("a ribbon's mostPoints", static_cast<double>(style.mostPoints), 2, pointLimit);
    requireWithin("a ribbon's imageLength", style.imageLength, 1e-9);
    requireWithin("a ribbon's life", style.life, 0);
    requireWithin("a ribbon's fade", style.fade, 0, 1);
    requireWithin("a ribbon's softness", style.softness, 0, 1);
    requireWithin("a ribbon's roughness", style.roughness, 0, 1);
    entries_.resize(style.mostPoints);
}

void Ribbon::add(const RibbonPoint& point) {
    effect_checks::requirePlace("a ribbon point's position", point.position);
    effect_checks::requireWithin("a ribbon point's width", point.width, 0);
    effect_checks::requireWithin("a ribbon point's color", point.color, 0);
    effect_checks::requireDirection("a ribbon point's normal", point.normal);

    Entry added{point, time_, 0, isBroken_ || size() == 0};
    added.point.normal = glm::normalize(glm::dvec3(point.normal));
    if (!added.startsStrip) {
        const Entry& last = entry(end_ - 1);
        const double length = glm::distance(last.point.position, point.position);
        // So short a piece has no direction that floats could tell. It is what a car that stands still adds.
        if (length <= 1e-3 * point.width) return;
        added.phase = static_cast<float>(glm::fract(last.phase + length / style_.imageLength));
    }
    if (size() == entries_.size()) dropOldest();
    entries_[end_ % entries_.size()] = added;
    ++end_;
    isBroken_ = false;

    // The corner of a sharp join lies up to a whole width from the middle.
    const glm::dvec3 reach(point.width);
    newer_.include({point.position - reach, point.position + reach});
    markChanged();
}

void Ribbon::advance(double seconds) {
    effect_checks::requireWithin("a ribbon's step in seconds", seconds, 0);
    if (style_.life == 0 || seconds == 0 || size() == 0) return;
    time_ += seconds;

    const auto isOver = [&](std::uint64_t number) { return time_ - entry(number).time >= style_.life; };
    // A point stays while the piece that starts at it still shows.
    const auto leadsOn = [&](std::uint64_t number) {
        return number + 1 < end_ && !entry(number + 1).startsStrip && !isOver(number + 1);
    };
    while (size() > 0 && isOver(first_) && !leadsOn(first_)) dropOldest();
    if (size() == 0) return clear();
    markChanged();
}

void Ribbon::clear() {
    first_ = firstNewer_ = end_;
    older_ = newer_ = {};
    time_ = 0;
    markChanged();
}

void Ribbon::dropOldest() {
    ++first_;
    if (first_ < firstNewer_) return;
    older_ = newer_;
    newer_ = {};
    firstNewer_ = end_;
}

const Ribbon::Entry& Ribbon::entry(std::uint64_t number) const {
    if (number < first_ || number >= end_)
        fail(ErrorCode::InvalidArgument, "the ribbon has no point ", number, "; it has ", size(), " from ", first_);
    return entries_[number % entries_.size()];
}

Bounds Ribbon::bounds() const {
    Bounds all = older_;
    all.include(newer_);
    return all;
}

} // namespace sheaf
