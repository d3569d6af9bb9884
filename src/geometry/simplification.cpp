#include <sheaf/geometry/simplification.hpp>

#include "geometry/surface_fit.hpp"

#include <sheaf/geometry/deformation.hpp>
#include <sheaf/geometry/processing.hpp>

#include <meshoptimizer.h>

#include <algorithm>

namespace sheaf {
namespace {

constexpr std::size_t fewestIndices = std::size_t{3} * 8;

/// Keeps only the vertices that are used, in the order of their use, and orders the triangles for the vertex cache.
void compact(MeshData& mesh) {
    std::vector<std::uint32_t>& indices = mesh.indices;
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.positions.size());
    std::vector<std::uint32_t> places(mesh.positions.size());
    const std::size_t count =
        meshopt_optimizeVertexFetchRemap(places.data(), indices.data(), indices.size(), places.size());
    for (std::uint32_t& index : indices) index = places[index];
    forEachVertexArray(mesh, [&]<class Element>(std::vector<Element>& array) {
        std::vector<Element> kept(count);
        meshopt_remapVertexBuffer(kept.data(), array.data(), array.size(), sizeof(Element), places.data());
        array = std::move(kept);
    });
}

std::vector<std::uint32_t> halve(const MeshData& mesh, const std::vector<std::uint32_t>& indices) {
    // Where only a large change would halve a mesh, it gets no level rather than a useless one.
    constexpr float largestError = 0.25f;
    std::vector<std::uint32_t> fewer(indices.size());
    fewer.resize(meshopt_simplify(
        fewer.data(), indices.data(), indices.size(), &mesh.positions[0].x, mesh.positions.size(), sizeof(glm::vec3),
        std::max(indices.size() / 6 * 3, fewestIndices), largestError, meshopt_SimplifyLockBorder, nullptr));
    return fewer;
}

} // namespace

std::vector<SimplifiedMesh> simplify(MeshData mesh, const std::function<bool()>& isCancelled) {
    validate(mesh);
    if (mesh.primitive != Primitive::Triangles || isDeformable(mesh) || mesh.indices.size() <= fewestIndices) return {};
    weld(mesh);
    const SurfaceFit original(mesh);

    std::vector<SimplifiedMesh> levels;
    for (std::vector<std::uint32_t> indices = mesh.indices;
         indices.size() > fewestIndices && !(isCancelled && isCancelled());) {
        const std::size_t before = indices.size();
        indices = halve(mesh, indices);
        if (indices.empty() || indices.size() > before * 4 / 5) break;

        SimplifiedMesh level = original.fit(indices);
        compact(level.mesh);
        // A coarser level with no more error makes a finer one needless.
        while (!levels.empty() && levels.back().error >= level.error) levels.pop_back();
        levels.push_back(std::move(level));
    }
    return levels;
}

} // namespace sheaf
