#include "batch/parts/mesh_products.hpp"

#include "core/large_array.hpp"

#include <sheaf/geometry/deformation.hpp>
#include <sheaf/geometry/simplification.hpp>

#include <unordered_map>

namespace sheaf {
namespace {

template <class Element>
std::vector<Element> largeCopy(std::span<const Element> elements) {
    std::vector<Element> copy;
    reserveLarge(copy, elements.size());
    copy.assign(elements.begin(), elements.end());
    return copy;
}

} // namespace

bool DetailChain::suits(const MeshPart& part) {
    return part.triangleCount() >= 16 && !isDeformable(part.mesh->data());
}

MeshData DetailChain::inputFrom(const MeshPart& part) {
    const MeshData& whole = part.mesh->data();
    if (part.indices().size() == whole.indices.size()) return whole;

    MeshData copy;
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    for (const std::uint32_t index : part.indices()) {
        const auto [place, isNew] = places.try_emplace(index, static_cast<std::uint32_t>(places.size()));
        copy.indices.push_back(place->second);
        const auto keep = [&](auto& to, const auto& from) {
            if (!from.empty()) to.push_back(from[index]);
        };
        if (!isNew) continue;
        keep(copy.positions, whole.positions);
        keep(copy.normals, whole.normals);
        keep(copy.tangents, whole.tangents);
        keep(copy.uvs[0], whole.uvs[0]);
        keep(copy.uvs[1], whole.uvs[1]);
        keep(copy.colors, whole.colors);
    }
    return copy;
}

std::vector<DetailLevel> DetailChain::make(Input mesh, const std::function<bool()>& isCancelled) {
    std::vector<DetailLevel> levels;
    for (SimplifiedMesh& level : simplify(std::move(mesh), isCancelled))
        levels.push_back({std::make_shared<Mesh>(std::move(level.mesh)), level.error});
    return levels;
}

bool TriangleOrder::suits(const MeshPart& part) {
    return part.triangleCount() >= Cluster::triangles;
}

TriangleOrder::Input TriangleOrder::inputFrom(const MeshPart& part) {
    if (!suits(part)) return {};
    const auto [first, last] = std::ranges::minmax(part.indices());
    return {largeCopy(std::span(part.mesh->data().positions).subspan(first, last + 1 - first)), first,
            largeCopy(part.indices())};
}

ClusteredTriangles TriangleOrder::make(Input mesh, const std::function<bool()>& isCancelled) {
    for (std::uint32_t& index : mesh.indices) index -= mesh.firstVertex;
    ClusteredTriangles made = clusterTriangles(mesh.positions, mesh.indices, isCancelled);
    for (std::uint32_t& index : made.indices) index += mesh.firstVertex;
    return made;
}

bool PointOrder::suits(const MeshPart& part) {
    constexpr std::size_t fewestPoints = 1024;
    if (part.indices().size() < fewestPoints) return false;
    return part.mesh->data().primitive == Primitive::Points && !isDeformable(part.mesh->data());
}

PointOrder::Input PointOrder::inputFrom(const MeshPart& part) {
    if (!suits(part)) return {};
    const std::vector<glm::vec3>& positions = part.mesh->data().positions;
    Input points;
    reserveLarge(points, part.indices().size());
    for (const std::uint32_t index : part.indices()) points.push_back({positions[index], index});
    return points;
}

} // namespace sheaf
