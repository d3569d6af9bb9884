#pragma once

#include "batch/gpu_copy.hpp"
#include "batch/range_allocator.hpp"

#include <sheaf/geometry/mesh_data.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <bitset>

namespace sheaf {

/// The vertex attributes, by location. Each defines a macro in shaders for meshes that have it.
constexpr std::array attributeMacros{"HAS_POSITION", "HAS_NORMAL", "HAS_UV0",      "HAS_TANGENT",
                                     "HAS_COLOR",    "HAS_UV1",    "HAS_DEFORMERS"};
constexpr std::size_t normalAttribute = 1, tangentAttribute = 3, deformersAttribute = 6;
using AttributeSet = std::bitset<attributeMacros.size()>;

[[nodiscard]] AttributeSet attributesOf(const MeshData& mesh);

/// All meshes with one set of attributes, in buffers that one draw can range over. Each attribute has its own buffer,
/// so a mesh's arrays upload as they are and depth passes read positions alone.
class GeometryPool {
public:
    /// A mesh's place in the pool.
    struct Place {
        RangeAllocator::Range vertices, indices;
    };

    GeometryPool(IRenderer& renderer, AttributeSet attributes);

    [[nodiscard]] AttributeSet attributes() const { return attributes_; }
    [[nodiscard]] GeometryId geometry() const { return geometry_; }

    void reserve(Place& place, const MeshData& mesh);
    /// Sends vertices and then indices, from element `done` of the two together, and returns how many are done then.
    /// `deformers` is `VertexDeformers::lists`, for a mesh that has any.
    std::size_t upload(const Place& place, const MeshData& mesh, std::span<const glm::uvec2> deformers,
                       std::size_t done, UploadBudget& budget);
    [[nodiscard]] RangeAllocator::Range addIndices(const Place& place, std::span<const std::uint32_t> indices);
    /// Grows or shrinks the buffers to suit what is reserved.
    void resizeBuffers();

private:
    void sendIndices(const Place& place, std::size_t first, std::span<const std::uint32_t> indices);

    IRenderer& renderer_;
    AttributeSet attributes_;
    RangeAllocator vertices_, indices_;
    std::size_t vertexCapacity_ = 0, indexCapacity_ = 0;
    std::array<Owned<BufferId>, attributeMacros.size()> vertexBuffers_;
    Owned<BufferId> indexBuffer_;
    Owned<GeometryId> geometry_;
};

} // namespace sheaf
