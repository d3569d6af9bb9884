#include "loaders/obj/obj_meshes.hpp"

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/topology.hpp"
#include "loaders/common/triangulator.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace sheaf {
namespace {

constexpr std::uint32_t none = ObjCorner::none;

/// How many vertices at one position are compared. More would cost square time at the tip of a fine cone.
constexpr int longestSearch = 32;

} // namespace

ObjMesh ObjMeshBuilder::build(const ObjBatch& batch, const glm::dvec3& origin, std::string_view name) {
    mesh_ = {.primitive = batch.primitive};
    std::map<std::uint32_t, std::vector<std::uint32_t>> indicesOf;
    std::vector<std::uint32_t> polygon;
    const ObjCorner* corner = batch.corners.data();
    for (const ObjElement& element : batch.elements) {
        const bool needsNormal = batch.hasNormals && corner->normal == none;
        polygon.clear();
        for (const ObjCorner* end = corner + element.cornerCount; corner != end; ++corner) {
            polygon.push_back(vertexFor(*corner, needsNormal ? element.smoothing : ObjElement::unstated));
            if (mesh_.positions.size() < vertices_.size())
                mesh_.positions.emplace_back(file_.positions[corner->position] - origin);
        }
        if (needsNormal) addFaceNormal(polygon);

        std::vector<std::uint32_t>& indices = indicesOf[element.material];
        if (batch.primitive == Primitive::Triangles)
            triangulate(mesh_.positions, polygon, indices, name, context_);
        else
            unroll(batch.primitive == Primitive::Lines ? Topology::LineStrip : Topology::Points, polygon, indices);
    }

    ObjMesh result;
    for (auto& [material, indices] : indicesOf) {
        result.ranges.push_back(
            {material, static_cast<std::uint32_t>(mesh_.indices.size()), static_cast<std::uint32_t>(indices.size())});
        if (mesh_.indices.empty())
            mesh_.indices = std::move(indices);
        else
            mesh_.indices.insert(mesh_.indices.end(), indices.begin(), indices.end());
    }
    shareNormalsAcrossSeams();
    copyAttributes();
    repairAttributes(mesh_);
    if (!file_.normals.empty()) windWithNormals(mesh_);

    for (const Vertex& vertex : vertices_) newestAt_[vertex.corner.position] = none;
    vertices_.clear();
    result.data = std::move(mesh_);
    return result;
}

std::uint32_t ObjMeshBuilder::vertexFor(const ObjCorner& corner, std::uint32_t smoothing) {
    std::uint32_t& newest = newestAt_[corner.position];
    std::uint32_t vertex = smoothing == ObjElement::flat ? none : newest;
    for (int seen = 0; vertex != none && seen < longestSearch; ++seen, vertex = vertices_[vertex].older)
        if (vertices_[vertex].corner == corner && vertices_[vertex].smoothing == smoothing) return vertex;
    vertices_.push_back({corner, smoothing, newest});
    return newest = static_cast<std::uint32_t>(vertices_.size() - 1);
}

/// Faces count by their area, so that a large flat one stays flat beside its bevel.
void ObjMeshBuilder::addFaceNormal(std::span<const std::uint32_t> polygon) {
    mesh_.normals.resize(vertices_.size());
    const glm::vec3 area = areaVector(mesh_.positions, polygon);
    for (const std::uint32_t vertex : polygon) mesh_.normals[vertex] += area;
}

/// Vertices that differ only in their UVs have each summed a part of their smoothing group's faces.
void ObjMeshBuilder::shareNormalsAcrossSeams() {
    const auto olderTwin = [&](std::size_t vertex) {
        const std::uint32_t group = vertices_[vertex].smoothing;
        std::uint32_t other =
            group == ObjElement::flat || group == ObjElement::unstated ? none : vertices_[vertex].older;
        for (int seen = 0; other != none && seen < longestSearch; ++seen, other = vertices_[other].older)
            if (vertices_[other].smoothing == group) return other;
        return none;
    };
    std::vector<glm::vec3>& sums = mesh_.normals;
    for (std::size_t vertex = sums.size(); vertex-- > 0;)
        if (const std::uint32_t twin = olderTwin(vertex); twin != none) sums[twin] += sums[vertex];
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
        if (const std::uint32_t twin = olderTwin(vertex); twin != none) sums[vertex] = sums[twin];
}

void ObjMeshBuilder::copyAttributes() {
    const auto copy = [&](std::uint32_t ObjCorner::* index, const auto& from, auto& to) {
        for (std::size_t i = 0; i < vertices_.size() && !from.empty(); ++i) {
            if (vertices_[i].corner.*index == none) continue;
            to.resize(vertices_.size());
            to[i] = from[vertices_[i].corner.*index];
        }
    };
    if (!mesh_.normals.empty()) mesh_.normals.resize(vertices_.size());
    copy(&ObjCorner::normal, file_.normals, mesh_.normals);
    copy(&ObjCorner::uv, file_.uvs, mesh_.uvs[0]);
    copy(&ObjCorner::position, file_.colors, mesh_.colors);
}

} // namespace sheaf
