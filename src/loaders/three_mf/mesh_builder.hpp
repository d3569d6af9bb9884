#pragma once

#include "loaders/three_mf/materials.hpp"

namespace sheaf::three_mf {

/// An object's triangles, sorted by their surfaces. They stay one mesh, so that its normals are smooth across them.
struct BuiltMesh {
    struct Range {
        Surface surface;
        std::uint32_t firstIndex = 0, indexCount = 0;
    };

    /// Null if no triangle is left.
    std::shared_ptr<Mesh> mesh;
    std::vector<Range> ranges;
};

/// What building a mesh draws on.
struct MeshTools {
    Materials& materials;
    ExpansionBudget& budget;
    LoadContext& context;
    /// Whether the colours of the filaments are known, without which paint would show nothing.
    bool showsPaint = false;
};

/// `volumes` are a slicer's ranges of its triangles, in order. Those that are not solid are left out.
[[nodiscard]] BuiltMesh buildMesh(SourceMesh source, std::span<const Volume> volumes, const MeshTools& tools);

} // namespace sheaf::three_mf
