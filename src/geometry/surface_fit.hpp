#pragma once

#include "geometry/vertices.hpp"

#include <sheaf/geometry/simplification.hpp>

namespace sheaf {

/// For each item, the triangles that it is a corner of.
class TrianglesAround {
public:
    /// `itemOf` gives the item of each vertex.
    TrianglesAround(std::span<const std::uint32_t> indices, std::span<const std::uint32_t> itemOf,
                    std::size_t itemCount);

    /// Each is the position of the triangle's first index.
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t item) const {
        return std::span(triangles_).subspan(starts_[item], starts_[item + 1] - starts_[item]);
    }

private:
    std::vector<std::uint32_t> starts_, triangles_;
};

/// Compares simplified triangles with the whole mesh whose vertices they use. The simplifier knows only positions, and
/// leaves its vertices on the old surface, so a rounded shape shrinks. This corrects that, and measures what is left.
class SurfaceFit {
public:
    explicit SurfaceFit(const MeshData& mesh);

    /// The result still has every vertex of the mesh.
    [[nodiscard]] SimplifiedMesh fit(std::span<const std::uint32_t> indices) const;

private:
    /// A place on the simplified surface.
    struct Foot {
        std::uint32_t triangle = noIndex;
        glm::vec3 weights{0};
    };

    /// For each point, the one of `indices` that is the fewest edges away.
    [[nodiscard]] std::vector<std::uint32_t> findNearestKept(std::span<const std::uint32_t> indices) const;
    /// For each vertex, the nearest place that is found around the nearest vertex that was kept.
    [[nodiscard]] std::vector<Foot> findFeet(std::span<const std::uint32_t> indices) const;
    void moveTowardsOriginal(MeshData& level, std::span<const Foot> feet) const;
    [[nodiscard]] float measure(const MeshData& level, std::span<const Foot> feet) const;

    const MeshData& mesh_;
    /// Vertices at one position, as on a seam, are one point.
    VertexClasses points_;
    TrianglesAround around_;
    std::vector<bool> isOnBorder_;
};

} // namespace sheaf
