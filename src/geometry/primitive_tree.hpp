#pragma once

#include "geometry/box_tree.hpp"

#include <span>

namespace sheaf {

/// The three corners of a triangle. A line or a point repeats its last.
using PrimitiveCorners = std::array<glm::dvec3, 3>;

/// Triangles, lines or points, in arrays that belong to someone else.
struct PrimitiveList {
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(indices.size() / cornersEach); }
    [[nodiscard]] glm::uvec3 verticesOf(std::uint32_t primitive) const {
        const std::uint32_t* first = &indices[std::size_t{primitive} * cornersEach];
        return {first[0], first[cornersEach / 2], first[cornersEach - 1]};
    }
    [[nodiscard]] PrimitiveCorners cornersOf(std::uint32_t primitive) const {
        const glm::uvec3 vertices = verticesOf(primitive);
        return {positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]};
    }

    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> indices;
    std::uint32_t cornersEach = 3;
};

/// A hierarchy with boxes over a `PrimitiveList`, which it does not keep.
class PrimitiveTree {
public:
    /// It means nothing if `isCancelled` has said yes.
    explicit PrimitiveTree(const PrimitiveList& primitives, const std::function<bool()>& isCancelled = {});

    /// Makes the boxes fit the same primitives at other positions.
    void fit(const PrimitiveList& primitives);

    /// As `BoxTree::search`, but calls `visit(primitive)`.
    template <class DistanceTo, class Visit>
    void search(const DistanceTo& distanceTo, const double& limit, const Visit& visit) const {
        boxes_.search(distanceTo, limit, [&](std::uint32_t leaf) { forEachIn(leaves_[leaf], visit); });
    }

private:
    template <class Visit>
    static void forEachIn(const glm::ivec4& leaf, const Visit& visit) {
        for (int lane = 0; lane < 4; ++lane)
            if (lane == 0 || leaf[lane] != leaf[0]) visit(static_cast<std::uint32_t>(leaf[lane]));
    }

    BoxTree boxes_;
    std::vector<glm::ivec4> leaves_;
};

} // namespace sheaf
