#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/visibility/visible_set.hpp"

#include <sheaf/batch/edge_lines.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

namespace sheaf {

/// One `GpuEdges::Run` of one instance, as sheaf/edges/edge.vert reads it.
struct PlacedEdgeRun {
    glm::mat3 basis;
    glm::vec3 offset; ///< From the camera.
    std::uint32_t firstEntry, count;
    /// Its entry in the deformation table.
    std::uint32_t deformation;
    /// For a run of faces: the number of the section plane that cuts them, from 1.
    std::uint32_t cutBy;
    /// Each from 0 to 255: of all its lines, of those between two faces that look away, and of borders.
    std::uint8_t opacity, backOpacity, borderOpacity;
    std::uint8_t isMirrored;

    [[nodiscard]] static VertexLayout layout();
};

/// The cosine below which an edge is a crease. One at just the angle asked for is none, however it was rounded.
[[nodiscard]] float creaseCosineOf(const EdgeLines& lines);

/// Finds the runs of edges that may make lines in a view.
class EdgeRuns {
public:
    EdgeRuns(const PartTable& parts, const InstanceStore& instances) : parts_(parts), instances_(instances) {}

    void collect(const VisibleSet& visible, const DrawPass& pass, const EdgeLines& lines);

    [[nodiscard]] std::span<const PlacedEdgeRun> rigid() const { return rigid_; }
    /// Those that need the program for joints and morph targets.
    [[nodiscard]] std::span<const PlacedEdgeRun> bent() const { return bent_; }

private:
    struct Request;
    /// What a frame reads about a part. Looking it up anew would cost several cache misses for each instance.
    struct PartFacts {
        /// The `PartTable::shapeStamp` for which this holds.
        std::uint32_t stamp = 0;
        bool hasEdges = false, canBend = false, knowsFronts = false;
        bool isDoubleSided = false, blends = false, cutsOut = false;
        std::span<const GpuEdges::Run> runs;
    };

    [[nodiscard]] const PartFacts& factsOf(std::uint32_t part);
    void addInstance(const VisibleItem& item, const Request& request);
    void addEdges(std::span<const GpuEdges::Run> runs, PlacedEdgeRun placed, const Request& request);
    void addCuts(std::uint32_t part, PlacedEdgeRun placed, const glm::vec4& plane);
    void add(PlacedEdgeRun& placed, const GpuEdges::Run& run);

    const PartTable& parts_;
    const InstanceStore& instances_;
    std::vector<PartFacts> facts_;
    std::vector<PlacedEdgeRun> rigid_, bent_;
};

} // namespace sheaf
