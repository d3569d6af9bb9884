#pragma once

#include "batch/programs/vertex_attributes.hpp"
#include "batch/residency/gpu_copy.hpp"
#include "batch/storage/range_allocator.hpp"

#include <sheaf/geometry/mesh_data.hpp>
#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

[[nodiscard]] AttributeSet attributesOf(const MeshData& mesh);

/// All meshes with one set of attributes, in buffers that one draw can range over. Each attribute has its own buffer,
/// so depth passes read positions alone. Normals, tangents and the colours of points are packed, and the other arrays
/// upload as they are.
class GeometryPool {
public:
    /// A mesh's place in the pool.
    struct Place {
        RangeAllocator::Range vertices, indices;
    };

    /// Further indices into a mesh's vertices, and how many of them have been sent.
    struct MoreIndices {
        RangeAllocator::Range range;
        std::size_t done = 0;
    };

    /// The tangents of wide lines are positions.
    GeometryPool(IRenderer& renderer, AttributeSet attributes, bool holdsWideLines, bool holdsPoints);

    [[nodiscard]] AttributeSet attributes() const { return attributes_; }
    [[nodiscard]] GeometryId geometry() const { return geometry_; }

    void reserve(Place& place, const MeshData& mesh);
    /// Sends vertices and then indices, from element `done` of the two together, and returns how many are done then.
    /// `deformers` is `VertexDeformers::lists`, for a mesh that has any.
    std::size_t upload(const Place& place, const MeshData& mesh, std::span<const glm::uvec2> deformers,
                       std::size_t done, UploadBudget& budget);
    /// Goes on sending, and says whether all have been sent.
    bool upload(MoreIndices& more, const Place& place, std::span<const std::uint32_t> indices, UploadBudget& budget);
    /// The same vertices with another buffer of indices. It holds until it is asked for with yet another.
    [[nodiscard]] GeometryId geometryWith(BufferId indices);
    /// Whether its meshes should move together, so that the buffers can shrink.
    [[nodiscard]] bool isSparse() const { return vertices_.isSparse() || indices_.isSparse(); }
    /// Grows or shrinks the buffers to suit what is reserved.
    void resizeBuffers();

private:
    [[nodiscard]] bool isPacked(std::size_t attribute) const;
    [[nodiscard]] std::size_t strideOf(std::size_t attribute) const;
    [[nodiscard]] Owned<GeometryId> createGeometry(BufferId indices) const;
    /// Sends from index `done` on, to `range`, and returns how many are done then.
    std::size_t sendIndices(const RangeAllocator::Range& range, const Place& place,
                            std::span<const std::uint32_t> indices, std::size_t done, UploadBudget& budget);

    IRenderer& renderer_;
    AttributeSet attributes_;
    bool holdsWideLines_, holdsPoints_;
    RangeAllocator vertices_, indices_;
    std::size_t vertexCapacity_ = 0, indexCapacity_ = 0;
    std::array<Owned<BufferId>, attributeMacros.size()> vertexBuffers_;
    Owned<BufferId> indexBuffer_;
    Owned<GeometryId> geometry_;
    BufferId otherIndices_;
    Owned<GeometryId> otherGeometry_;
    /// A chunk on its way to the device. On the web, the stack is too small for it.
    std::vector<glm::i16vec4> packed_;
    std::vector<std::uint32_t> shifted_;
};

} // namespace sheaf
