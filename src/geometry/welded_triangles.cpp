#include "geometry/welded_triangles.hpp"

#include "core/hash.hpp"
#include "geometry/corners.hpp"
#include "geometry/vertices.hpp"

#include <sheaf/core/bounds.hpp>
#include <sheaf/geometry/deformation.hpp>

#include <bit>
#include <numeric>

namespace sheaf {
namespace {

/// The width of the cells within which the points of borders are merged, as a share of the shape's size.
constexpr double seamCellShare = 1e-5;

/// The same for vertices that joints and morph targets move alike.
std::uint64_t fingerprintOfMotion(const MeshData& mesh, std::uint32_t vertex) {
    std::uint64_t hash = 1;
    // Adding zero turns a negative zero into a positive one.
    const auto mix = [&](float number) { hash = mixHash(hash, std::bit_cast<std::uint32_t>(number + 0.f)); };
    for (const std::vector<JointInfluence>& set : mesh.influences) {
        for (int i = 0; i < 4; ++i) {
            if (set[vertex].weights[i] == 0) continue;
            mix(set[vertex].joints[i]);
            mix(set[vertex].weights[i]);
        }
    }
    for (const MorphTarget& target : mesh.morphTargets)
        for (int axis = 0; axis < 3 && !target.positions.empty(); ++axis) mix(target.positions[vertex][axis]);
    return hash;
}

/// Sorts vertices into classes that have the same `placeOf(position)`, and that move alike.
template <class PlaceOf>
VertexClasses classifyByPlace(const MeshData& mesh, std::span<const std::uint32_t> vertices, const PlaceOf& placeOf) {
    MeshData places;
    places.positions.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) places.positions.push_back(placeOf(mesh.positions[vertex]));
    if (!isDeformable(mesh)) return classifyVertices(places);

    std::vector<std::uint64_t> motions;
    motions.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) motions.push_back(fingerprintOfMotion(mesh, vertex));
    return classifyVertices(places, std::array{Attribute(motions)});
}

/// The points at which the triangles do not close up.
std::vector<std::uint32_t> findOpenPoints(const MeshData& shape) {
    // Around a closed point, each neighbour follows it in one triangle and precedes it in another, and so cancels out.
    std::vector<std::uint64_t> sums(shape.positions.size());
    for (std::uint32_t corner = 0; corner < shape.indices.size(); ++corner)
        sums[shape.indices[corner]] ^=
            mixHash(0, shape.indices[nextCorner(corner)]) ^ mixHash(0, shape.indices[previousCorner(corner)]);
    std::vector<std::uint32_t> open;
    for (std::uint32_t point = 0; point < sums.size(); ++point)
        if (sums[point] != 0) open.push_back(point);
    return open;
}

/// Merges open points that nearly coincide, as those at the angles 0 and 2 pi of a turned shape do.
void closeSeams(MeshData& shape) {
    const std::vector<std::uint32_t> open = findOpenPoints(shape);
    if (open.empty()) return;
    Bounds box;
    for (const glm::vec3& position : shape.positions) box.include(position);
    const double cellWidth = seamCellShare * glm::length(box.size());
    if (!(cellWidth > 0)) return;

    // Each point names a lower one that it has been merged with, or itself.
    std::vector<std::uint32_t> mergedWith(shape.positions.size());
    std::iota(mergedWith.begin(), mergedWith.end(), 0U);
    const auto rootOf = [&](std::uint32_t point) {
        while (mergedWith[point] != point) point = mergedWith[point] = mergedWith[mergedWith[point]];
        return point;
    };
    // Two close points can straddle a cell's wall once for each axis, so one of four shifted grids has them together.
    for (const double shift : {0.0, 0.25, 0.5, 0.75}) {
        const VertexClasses cells = classifyByPlace(shape, open, [&](const glm::vec3& position) {
            return glm::vec3(glm::floor((glm::dvec3(position) - box.min) / cellWidth + shift));
        });
        for (std::size_t i = 0; i < open.size(); ++i) {
            const std::uint32_t own = rootOf(open[i]), first = rootOf(open[cells.firstVertex[cells.classOf[i]]]);
            mergedWith[std::max(own, first)] = std::min(own, first);
        }
    }
    for (std::uint32_t& index : shape.indices) index = rootOf(index);
}

void dropCollapsedTriangles(std::vector<std::uint32_t>& indices) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::uint32_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
        if (a == b || b == c || c == a) continue;
        for (const std::uint32_t index : {a, b, c}) indices[kept++] = index;
    }
    indices.resize(kept);
}

} // namespace

MeshData weldedTriangles(const MeshData& mesh, std::span<const std::uint32_t> indices) {
    VertexClasses corners = classifyByPlace(mesh, indices, std::identity());
    const auto gather = [&]<class Element>(const std::vector<Element>& all) {
        std::vector<Element> kept;
        if (all.empty()) return kept;
        kept.reserve(corners.firstVertex.size());
        for (const std::uint32_t corner : corners.firstVertex) kept.push_back(all[indices[corner]]);
        return kept;
    };
    MeshData shape{.positions = gather(mesh.positions), .indices = std::move(corners.classOf)};
    for (const std::vector<JointInfluence>& set : mesh.influences) shape.influences.push_back(gather(set));
    for (const MorphTarget& target : mesh.morphTargets)
        shape.morphTargets.push_back({.positions = gather(target.positions)});

    closeSeams(shape);
    dropCollapsedTriangles(shape.indices);
    return shape;
}

} // namespace sheaf
