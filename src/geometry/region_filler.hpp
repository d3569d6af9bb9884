#pragma once

#include "geometry/cross_section.hpp"

namespace sheaf {

/// Covers with triangles what a border winds around anticlockwise, however its loops nest, touch or cross.
///
/// A line sweeps upwards, and stops wherever a segment starts, ends or crosses another. Between two stops the region
/// is a row of spans. Where one changes, the new corners are joined to what they can see of two chains, which hang from
/// its sides and meet at its latest vertex:
///
///       |               |          Below the chains, all is filled. No vertex is put in the middle of a side,
///       |      _.o._    |          since pixels would fall between the region and its neighbour there.
///       |   .o'#####'o. |
///       o-'############'o
///
/// It keeps its memory from one use to the next.
class RegionFiller {
public:
    struct Vertex {
        glm::dvec2 position;
        /// Of the segment that it lies on.
        std::uint32_t swatch;
    };

    void fill(std::span<const BorderSegment> border);

    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    /// Three for each triangle, anticlockwise.
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A segment that is not level.
    struct Side {
        [[nodiscard]] double xAt(double y) const {
            return y == top.y ? top.x : bottom.x + (top.x - bottom.x) * ((y - bottom.y) / (top.y - bottom.y));
        }

        glm::dvec2 bottom, top;
        /// What crossing it to the right adds to the winding number.
        int winding;
        std::uint32_t swatch;

        /// The top of its chain in `links_`, while it bounds a span.
        std::uint32_t chain = none;
        /// Whether it has a vertex in the latest row that it met.
        bool hasCorner = false;

        // Of the span to its right, if it is the left side of one.
        std::uint32_t rightSide = none;
        bool goesOn = false;
    };
    /// A side between two stops.
    struct Crossed {
        std::uint32_t side;
        double low, high;
    };
    /// The sides between which the line is inside the region.
    struct Span {
        std::uint32_t left, right;
    };
    /// Where a side of a span that starts or ends meets the line.
    struct SpanEnd {
        double x;
        std::uint32_t side;
    };
    /// A vertex of a chain, and the link before it.
    struct Link {
        std::uint32_t vertex, below;
    };

    void listSides(std::span<const BorderSegment> border);
    /// Sorts `crossed_` from left to right, and returns how far up that order holds.
    double orderSides(double from, double to);
    void findSpans();
    /// Ends those of `lastSpans_` that are not among `spans_`, and starts the new ones.
    void changeSpans(double y);
    /// Makes a row of vertices of `ends_`. A side that only passes by gets none, and keeps its chain.
    void addCorners(double y);
    /// The first and last vertex of that row that lie on a span.
    [[nodiscard]] glm::uvec2 verticesOn(const Span& span, double y) const;
    void endSpan(const Span& span, double y);
    void startSpan(const Span& span, double y);
    /// Adds a triangle for each link of the side's chain that `vertex` sees, and makes it the top.
    void fillUpTo(Side& side, std::uint32_t vertex);
    void extendChain(Side& side, std::uint32_t vertex);

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;

    /// From the lowest start up.
    std::vector<Side> sides_;
    std::vector<double> stops_;
    std::vector<Crossed> crossed_;
    std::vector<Span> spans_, lastSpans_;
    std::vector<SpanEnd> ends_;
    std::vector<Link> links_;
    /// The first vertex of the latest row.
    std::size_t rowStart_ = 0;
    /// Sides that overlap by less than this do not cross.
    double tolerance_ = 0;
};

} // namespace sheaf
