#include "loaders/common/mesh_repair.hpp"

#include "loaders/common/text_scanner.hpp"
#include "loaders/common/triangulator.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/geometry/processing.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace sheaf {
namespace {

/// NaNs fail every comparison, and so are passed over.
template <class Vector>
Bounds boundsOf(std::span<const Vector> positions) {
    Vector low(std::numeric_limits<float>::max()), high = -low;
    for (const Vector& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {low, high};
}

float colorRange(float largest, bool wholeNumbers) {
    if (largest < 2 && !wholeNumbers) return 1;
    return largest < 256 ? 255.0f : 65535.0f;
}

/// Zero where there is no direction.
glm::vec3 unitOrZero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0);
}

void repairNormals(MeshData& mesh) {
    std::size_t missing = 0;
    for (glm::vec3& normal : mesh.normals) {
        if (std::abs(glm::dot(normal, normal) - 1) < 1e-4f) continue;
        normal = unitOrZero(normal);
        missing += normal == glm::vec3(0);
    }
    if (missing == mesh.normals.size()) mesh.normals = {};
    if (missing == 0 || mesh.normals.empty()) return;

    std::vector<glm::dvec3> faceSums(mesh.normals.size());
    for (std::size_t i = 0; mesh.primitive == Primitive::Triangles && i < mesh.indices.size(); i += 3) {
        const auto triangle = std::span(mesh.indices).subspan(i, 3);
        const glm::dvec3 area = areaVector(mesh.positions, triangle);
        for (const std::uint32_t index : triangle) faceSums[index] += area;
    }
    for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
        if (mesh.normals[i] == glm::vec3(0)) mesh.normals[i] = unitOrZero(faceSums[i]);
        if (mesh.normals[i] == glm::vec3(0)) mesh.normals[i] = {0, 1, 0};
    }
}

} // namespace

glm::dvec3 localOrigin(const Bounds& bounds) {
    const double distance = glm::length(bounds.center()), size = glm::length(bounds.size());
    // The small parts of an ordinary scene keep the file's numbers.
    return distance > size * (distance > 1000 ? 8 : 4096) ? bounds.center() : glm::dvec3(0);
}

glm::dvec3 recenter(std::vector<glm::vec3>& positions) {
    const glm::vec3 origin = localOrigin(boundsOf<glm::vec3>(positions));
    if (origin != glm::vec3(0))
        for (glm::vec3& position : positions) position -= origin;
    return origin;
}

glm::dvec3 narrow(std::span<const glm::dvec3> precise, std::vector<glm::vec3>& positions) {
    const glm::dvec3 origin = localOrigin(boundsOf(precise));
    positions.reserve(precise.size());
    for (const glm::dvec3& position : precise) positions.emplace_back(position - origin);
    return origin;
}

void decodeColors(std::span<glm::vec4> colors, bool wholeNumbers) {
    if (colors.empty()) return;
    glm::vec4 largest(0);
    for (glm::vec4& color : colors) {
        color = allFinite(color) ? glm::max(color, 0.0f) : glm::vec4(0);
        largest = glm::max(largest, color);
    }
    const float range = colorRange(std::max({largest.r, largest.g, largest.b}), wholeNumbers);
    const float alphaRange = colorRange(largest.a, false);

    // Nearly all colours were bytes once, so most need no pow.
    static const auto linearOfByte = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) table[i] = srgbToLinear(static_cast<float>(i) / 255);
        return table;
    }();
    for (glm::vec4& color : colors) {
        for (int channel = 0; channel < 3; ++channel) {
            const float level = std::min(color[channel] / range, 1.0f) * 255;
            const auto byte = static_cast<std::size_t>(level + 0.01f);
            color[channel] = level - static_cast<float>(byte) < 0.01f ? linearOfByte[byte] : srgbToLinear(level / 255);
        }
        color.a = largest.a > 0 ? std::min(color.a / alphaRange, 1.0f) : 1;
    }
}

void dropNonFinite(MeshData& mesh, LoadContext& context) {
    const auto count = std::ranges::count_if(mesh.positions, [](const glm::vec3& p) { return !allFinite(p); });
    if (count == 0) return;
    context.warn(concat(count, " of ", mesh.positions.size(), " vertices have no finite position and are left out"));

    std::vector<std::uint32_t> kept;
    const std::uint32_t corners = cornerCount(mesh.primitive);
    for (std::size_t i = 0; i < mesh.indices.size(); i += corners) {
        const auto primitive = std::span(mesh.indices).subspan(i, corners);
        if (std::ranges::all_of(primitive, [&](std::uint32_t index) { return allFinite(mesh.positions[index]); }))
            kept.insert(kept.end(), primitive.begin(), primitive.end());
    }
    mesh.indices = std::move(kept);
    std::ranges::replace_if(mesh.positions, [](const glm::vec3& p) { return !allFinite(p); }, glm::vec3(0));
    weld(mesh);
}

void repairAttributes(MeshData& mesh) {
    repairNormals(mesh);
    for (auto& uvs : mesh.uvs)
        std::ranges::replace_if(uvs, [](const glm::vec2& uv) { return !allFinite(uv); }, glm::vec2(0));
}

void windWithNormals(MeshData& mesh) {
    if (mesh.normals.empty() || mesh.primitive != Primitive::Triangles) return;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto triangle = std::span(mesh.indices).subspan(i, 3);
        const glm::dvec3 front = areaVector(mesh.positions, triangle);
        const auto opposes = [&](std::uint32_t index) { return glm::dot(front, glm::dvec3(mesh.normals[index])) < 0; };
        if (std::ranges::all_of(triangle, opposes)) std::swap(triangle[1], triangle[2]);
    }
}

void checkMeshSize(std::uint64_t count, const LoadContext& context) {
    const std::uint64_t limit = std::min<std::uint64_t>(context.limits().meshElements, UINT32_MAX - 1);
    if (count > limit)
        fail(ErrorCode::LimitExceeded, "a mesh has ", count, " or more vertices or indices, and the limit is ", limit,
             "; split it or raise Limits::meshElements");
}

std::vector<Transform> placeNodes(const ModelData& model) {
    std::vector<Transform> worlds;
    worlds.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes)
        worlds.push_back(node.parent ? worlds[*node.parent] * node.transform : node.transform);
    return worlds;
}

void addGeometryNode(ModelData& model, std::string_view name, const glm::dvec3& origin, std::vector<MeshPart> parts) {
    model.nodes.push_back({.name = nameToUtf8(name),
                           .transform = Transform::at(origin),
                           .geometry = static_cast<std::uint32_t>(model.geometries.size())});
    model.geometries.push_back({model.nodes.back().name, std::move(parts)});
}

} // namespace sheaf
