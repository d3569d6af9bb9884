#include "geometry/surface_fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace sheaf {
namespace {

/// The weights of the point of a triangle that is nearest to `point`.
glm::vec3 nearestWeights(const glm::mat3& corners, const glm::vec3& point) {
    const glm::vec3 a = corners[0] - point, b = corners[1] - point, c = corners[2] - point;
    const glm::vec3 areas = glm::cross(b - a, c - a) * glm::mat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    if (std::min({areas.x, areas.y, areas.z}) > 0) return areas / (areas.x + areas.y + areas.z);

    glm::vec3 best(1, 0, 0);
    float least = std::numeric_limits<float>::max();
    for (int from = 0, to = 2; from < 3; to = from++) {
        const glm::vec3 start = corners[from] - point, edge = corners[to] - corners[from];
        const float along = std::clamp(-glm::dot(start, edge) / std::max(glm::dot(edge, edge), 1e-30f), 0.f, 1.f);
        const float squared = glm::dot(start + along * edge, start + along * edge);
        if (squared >= least) continue;
        least = squared;
        best = glm::vec3(0);
        best[from] = 1 - along;
        best[to] = along;
    }
    return best;
}

template <class Value>
Value blend(const std::vector<Value>& values, const std::uint32_t* corners, const glm::vec3& weights) {
    return values[corners[0]] * weights.x + values[corners[1]] * weights.y + values[corners[2]] * weights.z;
}

/// How far a wrong attribute at a vertex seems to move the picture, within a triangle of this `size`.
float paintError(const MeshData& mesh, std::uint32_t vertex, const std::uint32_t* corners, const glm::vec3& weights,
                 float size) {
    // The shading is wrong over about half of the triangle, and that counts in full for a change of this much.
    constexpr float fullTurn = 4, fullColorChange = 0.5f;
    float share = 0;
    if (!mesh.normals.empty()) {
        const glm::vec3 normal = blend(mesh.normals, corners, weights);
        share = glm::distance(mesh.normals[vertex], normal / std::max(glm::length(normal), 1e-6f)) / fullTurn;
    }
    if (!mesh.colors.empty())
        share =
            std::max(share, glm::distance(mesh.colors[vertex], blend(mesh.colors, corners, weights)) / fullColorChange);
    for (const std::vector<glm::vec2>& uvs : mesh.uvs) {
        if (uvs.empty()) continue;
        const float span = std::max(
            {glm::distance(uvs[corners[0]], uvs[corners[1]]), glm::distance(uvs[corners[0]], uvs[corners[2]]), 1e-12f});
        share = std::max(share, 2 * glm::distance(uvs[vertex], blend(uvs, corners, weights)) / span);
    }
    return std::min(share, 1.f) * size / 2;
}

} // namespace

TrianglesAround::TrianglesAround(std::span<const std::uint32_t> indices, std::span<const std::uint32_t> itemOf,
                                 std::size_t itemCount)
    : starts_(itemCount + 2), triangles_(indices.size()) {
    for (const std::uint32_t index : indices) ++starts_[itemOf[index] + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 0; i < indices.size(); ++i) triangles_[starts_[itemOf[indices[i]] + 1]++] = i - i % 3;
}

SurfaceFit::SurfaceFit(const MeshData& mesh)
    : mesh_(mesh), points_(classifyVertices(mesh)), around_(mesh.indices, points_.classOf, points_.firstVertex.size()),
      isOnBorder_(points_.firstVertex.size()) {
    // Around an inner point, every neighbour is met once going in and once going out.
    for (std::uint32_t point = 0; point < isOnBorder_.size(); ++point) {
        std::uint32_t unpaired = 0;
        for (const std::uint32_t triangle : around_[point])
            for (const std::uint32_t corner : std::span(mesh.indices).subspan(triangle, 3))
                if (points_.classOf[corner] != point) unpaired ^= (points_.classOf[corner] + 1) * 0x9E3779B1U;
        isOnBorder_[point] = unpaired != 0;
    }
}

std::vector<std::uint32_t> SurfaceFit::findNearestKept(std::span<const std::uint32_t> indices) const {
    const std::vector<std::uint32_t>& pointOf = points_.classOf;
    std::vector<std::uint32_t> nearestKept(points_.firstVertex.size(), noIndex), reached;
    const auto reach = [&](std::uint32_t point, std::uint32_t from) {
        if (nearestKept[point] != noIndex) return;
        nearestKept[point] = from;
        reached.push_back(point);
    };
    for (const std::uint32_t index : indices) reach(pointOf[index], pointOf[index]);
    for (std::size_t next = 0; next < reached.size();) {
        const std::uint32_t point = reached[next++];
        for (const std::uint32_t triangle : around_[point])
            for (std::uint32_t i = 0; i < 3; ++i) reach(pointOf[mesh_.indices[triangle + i]], nearestKept[point]);
    }
    return nearestKept;
}

std::vector<SurfaceFit::Foot> SurfaceFit::findFeet(std::span<const std::uint32_t> indices) const {
    const std::vector<std::uint32_t>& pointOf = points_.classOf;
    const TrianglesAround simplified(indices, pointOf, points_.firstVertex.size());
    const std::vector<std::uint32_t> nearestKept = findNearestKept(indices);

    std::vector<Foot> feet(pointOf.size());
    std::vector<std::uint32_t> open, openedFor(nearestKept.size(), noIndex);
    for (std::uint32_t vertex = 0; vertex < feet.size(); ++vertex) {
        if (nearestKept[pointOf[vertex]] == noIndex) continue;
        const glm::vec3& position = mesh_.positions[vertex];
        Foot& foot = feet[vertex];
        float least = std::numeric_limits<float>::max();
        const auto openCorners = [&](std::uint32_t triangle, const glm::vec3& weights) {
            for (int i = 0; i < 3; ++i)
                if (const std::uint32_t point = pointOf[indices[triangle + i]];
                    weights[i] > 0 && std::exchange(openedFor[point], vertex) != vertex)
                    open.push_back(point);
        };
        const auto tryTriangle = [&](std::uint32_t triangle) {
            const std::uint32_t* corners = &indices[triangle];
            const glm::mat3 places(mesh_.positions[corners[0]], mesh_.positions[corners[1]],
                                   mesh_.positions[corners[2]]);
            // One with no area lies between triangles that touch without sharing a corner.
            if (glm::cross(places[1] - places[0], places[2] - places[0]) == glm::vec3(0))
                openCorners(triangle, glm::vec3(1));
            const glm::vec3 weights = nearestWeights(places, position);
            // On a seam, the triangle on the vertex's own side wins.
            const float distance =
                glm::distance(places * weights, position) +
                0.25f * paintError(mesh_, vertex, corners, weights, glm::distance(places[0], places[1]));
            if (distance < least) foot = {triangle, weights};
            least = std::min(least, distance);
        };
        open.assign(1, nearestKept[pointOf[vertex]]);
        openedFor[open[0]] = vertex;
        for (std::size_t next = 0; next < open.size() && least > 0;) {
            std::ranges::for_each(simplified[open[next++]], tryTriangle);
            // A foot on an edge may be a step short of the nearest triangle.
            if (foot.triangle != noIndex && foot.weights.x * foot.weights.y * foot.weights.z == 0)
                openCorners(foot.triangle, foot.weights);
        }
    }
    return feet;
}

void SurfaceFit::moveTowardsOriginal(MeshData& level, std::span<const Foot> feet) const {
    std::vector<glm::vec4> pulls(points_.firstVertex.size(), glm::vec4(0));
    for (std::uint32_t vertex = 0; vertex < feet.size(); ++vertex) {
        const auto& [triangle, weights] = feet[vertex];
        if (triangle == noIndex) continue;
        const glm::vec4 gap(mesh_.positions[vertex] - blend(level.positions, &level.indices[triangle], weights), 1);
        for (int i = 0; i < 3; ++i) pulls[points_.classOf[level.indices[triangle + i]]] += gap * weights[i];
    }
    for (std::uint32_t vertex = 0; vertex < feet.size(); ++vertex) {
        const std::uint32_t point = points_.classOf[vertex];
        if (pulls[point].w > 0 && !isOnBorder_[point])
            level.positions[vertex] += glm::vec3(pulls[point]) / pulls[point].w;
    }
}

float SurfaceFit::measure(const MeshData& level, std::span<const Foot> feet) const {
    float largest = 0;
    double squares = 0;
    glm::vec3 lostLow(std::numeric_limits<float>::max()), lostHigh = -lostLow;
    for (std::uint32_t vertex = 0; vertex < feet.size(); ++vertex) {
        const glm::vec3& position = mesh_.positions[vertex];
        const auto& [triangle, weights] = feet[vertex];
        if (triangle == noIndex) {
            lostLow = glm::min(lostLow, position);
            lostHigh = glm::max(lostHigh, position);
            continue;
        }
        const std::uint32_t* corners = &level.indices[triangle];
        const glm::mat3 places(level.positions[corners[0]], level.positions[corners[1]], level.positions[corners[2]]);
        const float size = std::sqrt(glm::length(glm::cross(places[1] - places[0], places[2] - places[0])));
        const float error =
            std::max(glm::distance(position, places * weights), paintError(mesh_, vertex, corners, weights, size));
        largest = std::max(largest, error);
        squares += error * error;
    }
    // The usual error decides how a level looks, unless one spot is far worse, or whole pieces have gone.
    const float lost = lostLow.x <= lostHigh.x ? glm::distance(lostLow, lostHigh) / 2 : 0;
    return std::max({static_cast<float>(std::sqrt(squares / static_cast<double>(feet.size()))), largest / 4, lost});
}

SimplifiedMesh SurfaceFit::fit(std::span<const std::uint32_t> indices) const {
    SimplifiedMesh level{{mesh_.positions, mesh_.normals, mesh_.tangents, mesh_.uvs, mesh_.colors}};
    level.mesh.indices.assign(indices.begin(), indices.end());
    const std::vector<Foot> feet = findFeet(indices);
    for (int round = 0; round < 2; ++round) moveTowardsOriginal(level.mesh, feet);
    level.error = measure(level.mesh, feet);
    return level;
}

} // namespace sheaf
