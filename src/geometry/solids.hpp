#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/geometry/mesh_data.hpp>

#include <span>

namespace sheaf {

/// Some triangles of a mesh.
struct SurfacePiece {
    const MeshData* mesh;
    std::span<const std::uint32_t> indices;
};

/// Closed surfaces that belong together, with their cavities, welded by position.
struct Solid {
    static constexpr std::size_t trianglesInBlock = 64;

    /// A vertex of one of the pieces.
    struct Source {
        std::uint32_t piece, vertex;
    };
    struct Triangle {
        /// Anticlockwise from outside.
        glm::uvec3 corners;
        /// In `swatches`.
        std::uint32_t swatch;
    };
    /// The box around `trianglesInBlock` triangles in a row.
    struct Block {
        glm::vec3 center, halfSize;
    };

    /// The piece that has most of its surface.
    std::uint32_t piece = 0;
    /// Its triangles faced inwards, like the walls of a room, and have been turned over.
    bool wasInsideOut = false;
    double volume = 0;
    Bounds bounds;

    std::vector<glm::vec3> positions;
    /// One for each position.
    std::vector<Source> sources;
    std::vector<Triangle> triangles;
    std::vector<Block> blocks;
    /// For each separate body, a triangle of `piece` whose colour and UVs stand for its inside.
    std::vector<glm::uvec3> swatches;
};

struct FoundSolids {
    /// Each piece has at most one, and one more that `wasInsideOut`.
    std::vector<Solid> solids;
    /// Whether any surface has a border, or triangles that disagree about its outside.
    bool hasOpenSurfaces = false;
};

/// Finds what the pieces enclose between them. Vertices count as one if they differ by no more than rounding.
[[nodiscard]] FoundSolids findSolids(std::span<const SurfacePiece> pieces);

} // namespace sheaf
