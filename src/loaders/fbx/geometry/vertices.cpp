#include "loaders/fbx/geometry/vertices.hpp"

#include "core/large_array.hpp"
#include "loaders/common/mesh_repair.hpp"

namespace sheaf::fbx {
namespace {

constexpr std::uint32_t noVertex = UINT32_MAX;

/// How many vertices at one point are compared. More would cost square time at the tip of a fine cone.
constexpr int longestSearch = 32;

} // namespace

VertexBuilder::VertexBuilder(std::span<const glm::vec3> points, const VertexLayers& layers, std::size_t cornerCount)
    : points_(points), layers_(layers), newestAt_(points.size(), noVertex) {
    for (const Layer* layer : {&layers.normals, &layers.uvs.front(), &layers.uvs.back(), &layers.colors,
                               &layers.tangents, &layers.binormals})
        if (!layer->empty()) filledLayers_.push_back(layer);
    // What is never written costs nothing, and growing would copy.
    reserveLarge(vertices_, cornerCount);
    reserveLarge(positions_, cornerCount);
}

std::uint32_t VertexBuilder::vertexFor(const Corner& corner) {
    std::uint32_t& newest = newestAt_[corner.point];
    std::uint32_t vertex = newest;
    for (int seen = 0; vertex != noVertex && seen < longestSearch; ++seen, vertex = vertices_[vertex].older) {
        const auto agrees = [&](const Layer* layer) { return layer->isSameAt(corner, vertices_[vertex].firstCorner); };
        if (std::ranges::all_of(filledLayers_, agrees)) return vertex;
    }
    vertices_.push_back({corner, newest});
    positions_.push_back(points_[corner.point]);
    newest = static_cast<std::uint32_t>(vertices_.size() - 1);
    return newest;
}

std::vector<std::uint32_t> VertexBuilder::pointsOfVertices() const {
    std::vector<std::uint32_t> points(vertices_.size());
    std::ranges::transform(vertices_, points.begin(), [](const Vertex& vertex) { return vertex.firstCorner.point; });
    return points;
}

template <class Vector>
std::vector<Vector> VertexBuilder::attribute(const Layer& layer, const Vector& missing) const {
    std::vector<Vector> values;
    if (layer.empty()) return values;
    reserveLarge(values, vertices_.size());
    for (const Vertex& vertex : vertices_) values.push_back(layer.at(vertex.firstCorner, missing));
    return values;
}

/// None unless every vertex has one, so that they are generated instead.
std::vector<glm::vec4> VertexBuilder::tangents(std::span<const glm::vec3> normals) const {
    std::vector<glm::vec4> all;
    if (layers_.tangents.empty() || layers_.binormals.empty() || normals.empty()) return all;
    all.reserve(vertices_.size());
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        const glm::vec3 tangent = glm::normalize(layers_.tangents.at(vertices_[i].firstCorner, glm::vec3(0)));
        const glm::vec3 binormal = layers_.binormals.at(vertices_[i].firstCorner, glm::vec3(0));
        if (!allFinite(tangent)) return {};
        all.emplace_back(tangent, glm::dot(glm::cross(normals[i], tangent), binormal) < 0 ? -1 : 1);
    }
    return all;
}

MeshData VertexBuilder::takeVertices() {
    positions_.shrink_to_fit();
    MeshData mesh{.positions = std::move(positions_),
                  .normals = attribute(layers_.normals, glm::vec3(0)),
                  .uvs = {attribute(layers_.uvs[0], glm::vec2(0)), attribute(layers_.uvs[1], glm::vec2(0))},
                  .colors = attribute(layers_.colors, glm::vec4(1))};
    mesh.tangents = tangents(mesh.normals);
    // A set that was never painted is black throughout.
    const auto isBlack = [](const glm::vec4& color) { return glm::vec3(color) == glm::vec3(0); };
    if (std::ranges::all_of(mesh.colors, isBlack)) mesh.colors = {};
    decodeColors(mesh.colors);
    return mesh;
}

} // namespace sheaf::fbx
