#pragma once

#include "loaders/obj/obj_parser.hpp"

namespace sheaf {

/// A batch as a mesh whose indices are sorted by material.
struct ObjMesh {
    struct Range {
        std::uint32_t material, firstIndex, indexCount;
    };
    MeshData data;
    std::vector<Range> ranges;
};

/// Turns batches, whose corners index each attribute separately, into meshes with one index.
class ObjMeshBuilder {
public:
    ObjMeshBuilder(const ObjFile& file, LoadContext& context)
        : file_(file), context_(context), newestAt_(file.positions.size(), ObjCorner::none) {}

    /// Positions are measured from `origin`. `name` is for warnings.
    [[nodiscard]] ObjMesh build(const ObjBatch& batch, const glm::dvec3& origin, std::string_view name);

private:
    /// What tells vertices apart: a corner and, if it names no normal, the smoothing group that gives it one.
    struct Vertex {
        ObjCorner corner;
        std::uint32_t smoothing;
        std::uint32_t older; ///< The previous vertex at the same position.
    };

    std::uint32_t vertexFor(const ObjCorner& corner, std::uint32_t smoothing);
    void addFaceNormal(std::span<const std::uint32_t> polygon);
    void shareNormalsAcrossSeams();
    void copyAttributes();

    const ObjFile& file_;
    LoadContext& context_;
    std::vector<std::uint32_t> newestAt_; ///< For each of the file's positions, its newest vertex in this mesh.
    std::vector<Vertex> vertices_;
    MeshData mesh_;
};

} // namespace sheaf
