#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include <span>
#include <type_traits>

namespace sheaf {

constexpr std::uint32_t noIndex = 0xFFFFFFFF;

/// Calls `visit` with each of the mesh's per-vertex arrays that is not empty.
template <class Visit>
void forEachVertexArray(MeshData& mesh, const Visit& visit) {
    const auto visitFilled = [&](auto&... arrays) { ((arrays.empty() ? void() : void(visit(arrays))), ...); };
    visitFilled(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors);
    for (auto& set : mesh.influences) visitFilled(set);
    for (MorphTarget& target : mesh.morphTargets) visitFilled(target.positions, target.normals, target.tangents);
}

/// A per-vertex array of any type, as 32-bit words.
struct Attribute {
    template <class Element>
    Attribute(const std::vector<Element>& array)
        : bytes(reinterpret_cast<const std::byte*>(array.data())), wordCount(sizeof(Element) / 4),
          isFloat(!std::is_same_v<Element, JointInfluence>) {}

    const std::byte* bytes;
    std::size_t wordCount;
    bool isFloat;
};

/// Vertices sorted into classes of equal ones, which are numbered in the order of their first vertices.
struct VertexClasses {
    std::vector<std::uint32_t> classOf;
    std::vector<std::uint32_t> firstVertex;
};

/// Compares positions and `others` exactly, except that zero equals negative zero. Takes linear time.
[[nodiscard]] VertexClasses classifyVertices(const MeshData& mesh, std::span<const Attribute> others = {});

} // namespace sheaf
