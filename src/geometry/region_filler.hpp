#pragma once

#include "geometry/cross_section.hpp"

namespace sheaf {

/// Covers with triangles what a border winds around anticlockwise, however its loops nest, touch or cross.
///
/// A line sweeps upwards, and stops wherever a segment starts, ends or crosses another. Between two stops the region
/// is a row of trapezoids. Each grows until one of its sides changes:
///
///        /--------------\          Trapezoids that meet at a stop share all vertices
///       /______  ________\         there, so that no pixel falls between them.
///      |      /  \        |
///      |______\__/________|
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

        // Of the trapezoid to its right, if it is the left side of one.
        std::uint32_t rightSide = none;
        /// The first and last vertex along its base.
        glm::uvec2 base{0};
        bool goesOn = false;
    };
    /// A side between two stops.
    struct Crossed {
        std::uint32_t side;
        double low, high;
    };
    /// A trapezoid's sides.
    struct Span {
        std::uint32_t left, right;
    };

    void listSides(std::span<const BorderSegment> border);
    /// Sorts `crossed_` from left to right, and returns how far up that order holds.
    double orderSides(double from, double to);
    void findSpans();
    /// Ends the trapezoids of `lastSpans_` that are not among `spans_`, and starts the new ones.
    void changeSpans(double y);
    /// The first and last of the vertices from `first` on that lie on a span.
    [[nodiscard]] glm::uvec2 verticesOn(const Span& span, double y, std::size_t first) const;
    void addTrapezoid(const glm::uvec2& base, const glm::uvec2& top);

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;

    /// From the lowest start up.
    std::vector<Side> sides_;
    std::vector<double> stops_;
    std::vector<Crossed> crossed_;
    std::vector<Span> spans_, lastSpans_;
    /// Sides that overlap by less than this do not cross.
    double tolerance_ = 0;
};

} // namespace sheaf
