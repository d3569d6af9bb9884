#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/geometry/mesh_data.hpp>
#include <sheaf/resource/resource.hpp>

#include <memory>

namespace sheaf {

struct MeshSearches;

/// Geometry that is known to be valid. Without normals it is shaded flat, and without tangents its normal map is
/// oriented per pixel; `generateNormals` and `generateTangents` make them.
class SHEAF_API Mesh : public IResource {
public:
    /// Throws if `validate(data)` does.
    explicit Mesh(MeshData data);
    /// A new resource with the same geometry.
    Mesh(const Mesh& other) : IResource(other), data_(other.data_), bounds_(other.bounds_) {}

    /// Always valid.
    [[nodiscard]] const MeshData& data() const { return data_; }
    /// Of the positions that its indices name, at rest.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Replaces the geometry, or throws and keeps it. What draws this mesh follows in its next frame.
    void setData(MeshData data);
    /// Takes the arrays without a copy and leaves the mesh empty.
    [[nodiscard]] MeshData takeData();

private:
    friend class MeshReadLock;
    friend class PartSearch;
    mutable std::mutex changing_;
    MeshData data_;
    Bounds bounds_;
    /// What rays and picks have built. It may be reading `data_` in the background, so it goes before that changes.
    mutable std::shared_ptr<MeshSearches> searches_;
    mutable std::mutex searching_;
};

} // namespace sheaf
