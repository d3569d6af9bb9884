#include "geometry/region_filler.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace sheaf {
namespace {

/// A chain that turns by less than this goes straight on. A triangle there would be too thin to have a depth.
constexpr double straightSlope = 1e-5;

} // namespace

void RegionFiller::fill(std::span<const BorderSegment> border) {
    vertices_.clear();
    indices_.clear();
    crossed_.clear();
    spans_.clear();
    links_.clear();
    listSides(border);

    std::uint32_t nextSide = 0;
    for (std::size_t stop = 0; stop < stops_.size(); ++stop) {
        double y = stops_[stop];
        std::erase_if(crossed_, [&](const Crossed& crossed) { return sides_[crossed.side].top.y == y; });
        for (; nextSide < sides_.size() && sides_[nextSide].bottom.y == y; ++nextSide)
            crossed_.push_back({nextSide, 0, sides_[nextSide].bottom.x});

        const double end = stops_[std::min(stop + 1, stops_.size() - 1)];
        do {
            const double reached = orderSides(y, end);
            findSpans();
            changeSpans(y);
            y = reached;
        } while (y < end);
    }
}

void RegionFiller::listSides(std::span<const BorderSegment> border) {
    sides_.clear();
    stops_.clear();
    if (border.empty()) return;
    double left = border[0].from.x, right = left;
    for (const BorderSegment& segment : border) {
        stops_.push_back(segment.from.y);
        left = std::min(left, segment.from.x);
        right = std::max(right, segment.from.x);
    }
    tolerance_ = 1e-7 * (right - left);

    // Stops that all but coincide become one, since a device cannot tell the depth within so thin a triangle.
    std::ranges::sort(stops_);
    const double closest = 1e-5 * (stops_.back() - stops_.front());
    std::size_t last = 0;
    for (const double y : stops_)
        if (y - stops_[last] > closest) stops_[++last] = y;
    stops_.resize(last + 1);

    const auto onStop = [&](const glm::dvec2& point) {
        return glm::dvec2(point.x, std::upper_bound(stops_.begin() + 1, stops_.end(), point.y)[-1]);
    };
    for (const BorderSegment& segment : border) {
        const glm::dvec2 from = onStop(segment.from), to = onStop(segment.to);
        if (from.y > to.y) sides_.push_back({to, from, 1, segment.swatch});
        if (from.y < to.y) sides_.push_back({from, to, -1, segment.swatch});
    }
    std::ranges::sort(sides_, {}, [](const Side& side) { return side.bottom.y; });
}

double RegionFiller::orderSides(double from, double to) {
    for (Crossed& crossed : crossed_) crossed.low = crossed.high;
    const auto middleOf = [](const Crossed& crossed) { return crossed.low + crossed.high; };
    for (;;) {
        for (Crossed& crossed : crossed_) crossed.high = sides_[crossed.side].xAt(to);
        // They are nearly in order already.
        for (auto side = crossed_.begin(); side != crossed_.end(); ++side)
            if (side != crossed_.begin() && middleOf(*side) < middleOf(side[-1]))
                std::rotate(std::ranges::upper_bound(crossed_.begin(), side, middleOf(*side), {}, middleOf), side,
                            side + 1);

        double firstCrossing = to;
        for (std::size_t i = 1; i < crossed_.size(); ++i) {
            const double below = crossed_[i].low - crossed_[i - 1].low, above = crossed_[i].high - crossed_[i - 1].high;
            if (std::min(below, above) >= -tolerance_) continue;
            const double y = from + (to - from) * (below / (below - above));
            if (y > from) firstCrossing = std::min(firstCrossing, y);
        }
        if (firstCrossing == to) return to;
        to = firstCrossing;
    }
}

void RegionFiller::findSpans() {
    spans_.swap(lastSpans_);
    spans_.clear();
    int winding = 0;
    std::uint32_t left = none;
    for (const Crossed& crossed : crossed_) {
        const bool wasInside = winding > 0;
        winding += sides_[crossed.side].winding;
        if (!wasInside && winding > 0) left = crossed.side;
        if (wasInside && winding <= 0) spans_.push_back({left, crossed.side});
    }
}

void RegionFiller::changeSpans(double y) {
    for (const Span& span : lastSpans_) sides_[span.left].goesOn = false;
    for (const Span& span : spans_) sides_[span.left].goesOn = sides_[span.left].rightSide == span.right;
    const auto forEachChanged = [&](const std::vector<Span>& spans, const auto& visit) {
        for (const Span& span : spans)
            if (!sides_[span.left].goesOn) visit(span);
    };

    ends_.clear();
    const auto addEnds = [&](const Span& span) {
        for (const std::uint32_t side : {span.left, span.right}) ends_.push_back({sides_[side].xAt(y), side});
    };
    forEachChanged(lastSpans_, addEnds);
    forEachChanged(spans_, addEnds);
    addCorners(y);

    forEachChanged(lastSpans_, [&](const Span& span) { endSpan(span, y); });
    forEachChanged(spans_, [&](const Span& span) { startSpan(span, y); });
}

void RegionFiller::addCorners(double y) {
    rowStart_ = vertices_.size();
    std::ranges::sort(ends_, {}, &SpanEnd::x);
    for (std::size_t first = 0, next = 0; first < ends_.size(); first = next) {
        // Sides that touch may have changed places, so all of them get a corner.
        next = first + 1;
        while (next < ends_.size() && ends_[next].x - ends_[next - 1].x <= 4 * tolerance_) ++next;
        const std::span touching = std::span(ends_).subspan(first, next - first);
        const bool passesBy = touching.size() == 2 && touching[0].side == touching[1].side;

        for (const SpanEnd& end : touching) {
            sides_[end.side].hasCorner = !passesBy;
            const bool isNew = vertices_.size() == rowStart_ || vertices_.back().position.x != end.x;
            if (!passesBy && isNew) vertices_.push_back({{end.x, y}, sides_[end.side].swatch});
        }
    }
}

glm::uvec2 RegionFiller::verticesOn(const Span& span, double y) const {
    const std::span row = std::span(vertices_).subspan(rowStart_);
    const auto xOf = [](const Vertex& vertex) { return vertex.position.x; };
    const auto vertexAt = [&](std::ptrdiff_t place) {
        return rowStart_ + std::clamp<std::ptrdiff_t>(place, 0, std::ssize(row) - 1);
    };
    const std::size_t left = vertexAt(std::ranges::lower_bound(row, sides_[span.left].xAt(y), {}, xOf) - row.begin());
    const std::size_t right =
        vertexAt(std::ranges::upper_bound(row, sides_[span.right].xAt(y), {}, xOf) - row.begin() - 1);
    // Rounding can turn a span of no width inside out.
    return {std::min(left, right), std::max(left, right)};
}

void RegionFiller::endSpan(const Span& span, double y) {
    Side &left = sides_[span.left], &right = sides_[span.right];
    const glm::uvec2 top = verticesOn(span, y);
    fillUpTo(left, top[0]);
    for (std::uint32_t vertex = top[0]; vertex <= top[1]; ++vertex) fillUpTo(right, vertex);
    left.rightSide = none;
}

void RegionFiller::startSpan(const Span& span, double y) {
    Side &left = sides_[span.left], &right = sides_[span.right];
    const glm::uvec2 base = verticesOn(span, y);
    const auto startChain = [&](Side& side, std::uint32_t vertex) {
        side.chain = none;
        extendChain(side, vertex);
    };
    if (left.hasCorner) startChain(left, base[0]);
    if (right.hasCorner) startChain(right, base[1]);
    for (std::uint32_t vertex = base[0] + 1; vertex <= base[1]; ++vertex) extendChain(left, vertex);
    left.rightSide = span.right;
}

void RegionFiller::fillUpTo(Side& side, std::uint32_t vertex) {
    while (links_[side.chain].below != none) {
        const Link top = links_[side.chain];
        const std::uint32_t before = links_[top.below].vertex;
        const glm::dvec2 in = vertices_[top.vertex].position - vertices_[before].position;
        const glm::dvec2 out = vertices_[vertex].position - vertices_[top.vertex].position;
        // A left side's chain is filled where it turns left, and a right side's where it turns right.
        const double turn = side.winding * (in.x * out.y - in.y * out.x);
        if (turn <= straightSlope * std::max(0.0, glm::dot(in, out))) break;

        if (side.winding > 0)
            indices_.insert(indices_.end(), {before, top.vertex, vertex});
        else
            indices_.insert(indices_.end(), {vertex, top.vertex, before});
        side.chain = top.below;
    }
    extendChain(side, vertex);
}

void RegionFiller::extendChain(Side& side, std::uint32_t vertex) {
    links_.push_back({vertex, side.chain});
    side.chain = static_cast<std::uint32_t>(links_.size() - 1);
}

} // namespace sheaf
