#include "geometry/region_filler.hpp"

#include <algorithm>

namespace sheaf {

void RegionFiller::fill(std::span<const BorderSegment> border) {
    vertices_.clear();
    indices_.clear();
    crossed_.clear();
    spans_.clear();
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

    const std::size_t first = vertices_.size();
    const auto addCorners = [&](const Span& span) {
        for (const std::uint32_t side : {span.left, span.right})
            vertices_.push_back({{sides_[side].xAt(y), y}, sides_[side].swatch});
    };
    forEachChanged(lastSpans_, addCorners);
    forEachChanged(spans_, addCorners);
    const auto xOf = [](const Vertex& vertex) { return vertex.position.x; };
    const std::span added = std::span(vertices_).subspan(first);
    std::ranges::sort(added, {}, xOf);
    vertices_.resize(vertices_.size() - std::ranges::unique(added, {}, xOf).size());

    forEachChanged(lastSpans_, [&](const Span& span) {
        addTrapezoid(sides_[span.left].base, verticesOn(span, y, first));
        sides_[span.left].rightSide = none;
    });
    forEachChanged(spans_, [&](const Span& span) {
        sides_[span.left].base = verticesOn(span, y, first);
        sides_[span.left].rightSide = span.right;
    });
}

glm::uvec2 RegionFiller::verticesOn(const Span& span, double y, std::size_t first) const {
    const std::span row = std::span(vertices_).subspan(first);
    const auto vertexOn = [&](std::uint32_t side) {
        const auto found = std::ranges::lower_bound(row, sides_[side].xAt(y), {},
                                                    [](const Vertex& vertex) { return vertex.position.x; });
        return first + std::min<std::size_t>(found - row.begin(), row.size() - 1);
    };
    const std::size_t left = vertexOn(span.left), right = vertexOn(span.right);
    return {std::min(left, right), std::max(left, right)};
}

void RegionFiller::addTrapezoid(const glm::uvec2& base, const glm::uvec2& top) {
    for (std::uint32_t vertex = base[0]; vertex < base[1]; ++vertex)
        indices_.insert(indices_.end(), {vertex, vertex + 1, top[0]});
    for (std::uint32_t vertex = top[0]; vertex < top[1]; ++vertex)
        indices_.insert(indices_.end(), {base[1], vertex + 1, vertex});
}

} // namespace sheaf
