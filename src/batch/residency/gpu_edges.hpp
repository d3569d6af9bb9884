#pragma once

#include "batch/storage/range_allocator.hpp"
#include "batch/storage/table_texture.hpp"

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf {

struct MeshEdge;

/// Where the edges of all meshes live.
struct EdgeStorage {
    IRenderer& renderer;
    TableTexture table{renderer};
    RangeAllocator entries;
};

/// A part's entries in the edge table, as sheaf/edges/edge.vert reads them. They hold for any crease angle and camera.
///
///     points: position, and its list of deformers | records: the entries of four points | deformers
class GpuEdges {
public:
    /// A record is a `MeshEdge`, or for the lines along which section planes cut, a triangle.
    enum class Kind { Edges, Faces };

    /// Records that follow each other, and what it takes to tell that none of them makes a line.
    struct Run {
        static constexpr std::uint32_t mostRecords = 16;

        std::uint32_t firstEntry = 0, count = 0;
        /// A sphere around the records, at rest.
        glm::vec3 center{0};
        float radius = 0;
        /// No normal beside its edges is farther than `spread` from `normal`.
        glm::vec3 normal{0};
        float spread = 0;
        /// Of the sharpest edge's angle. A border is sharper than any angle.
        float leastCosine = 1;
    };

    GpuEdges(EdgeStorage& storage, const MeshPart& part, Kind kind);

    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    /// Whether the records say which side of each triangle is its front.
    [[nodiscard]] bool knowsFronts() const { return knowsFronts_; }

private:
    [[nodiscard]] std::vector<MeshEdge> chooseEdges(const MeshData& shape);
    void store(EdgeStorage& storage, const MeshData& shape, std::span<const MeshEdge> records);

    RangeAllocator::Range entries_;
    std::vector<Run> runs_;
    bool knowsFronts_ = false;
};

} // namespace sheaf
