#pragma once

#include "batch/geometry_pool.hpp"
#include "batch/gpu_copy.hpp"

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf {

class GpuLibrary;

/// A mesh's copy in a geometry pool.
class GpuMesh final : public GpuCopy {
public:
    /// With `wideLines`, each line becomes two triangles, which the vertex shader spreads out on the screen.
    GpuMesh(GpuLibrary& library, std::shared_ptr<const Mesh> mesh, bool wideLines);

    void refresh() override;

    [[nodiscard]] const std::shared_ptr<GeometryPool>& pool() const { return pool_; }
    [[nodiscard]] Topology topology() const;
    /// The part's indices within the pool.
    [[nodiscard]] DrawRange rangeOf(const MeshPart& part) const;
    /// Differs after every change of the mesh.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    [[nodiscard]] bool expandsLines() const { return wideLines_ && mesh_->data().primitive == Primitive::Lines; }
    void reserve(const MeshData& data);

    GpuLibrary& library_;
    std::shared_ptr<const Mesh> mesh_;
    bool wideLines_;
    std::shared_ptr<GeometryPool> pool_;
    GeometryPool::Place place_;
    std::uint64_t revision_ = 0;
};

} // namespace sheaf
