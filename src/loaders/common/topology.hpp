#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sheaf {

/// How a file joins a run of vertices. The first seven are in OpenGL's and glTF's order.
enum class Topology { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan, Quads };

/// What a topology is unrolled into.
[[nodiscard]] constexpr Primitive primitiveOf(Topology topology) {
    if (topology == Topology::Points) return Primitive::Points;
    return topology < Topology::Triangles ? Primitive::Lines : Primitive::Triangles;
}

/// Whether indices in this topology are a plain list already.
[[nodiscard]] constexpr bool isList(Topology topology) {
    return topology == Topology::Points || topology == Topology::Lines || topology == Topology::Triangles;
}

/// Appends the whole primitives of `run` to the plain list `indices`, which grows by at most three for each of `run`.
void unroll(Topology topology, std::span<const std::uint32_t> run, std::vector<std::uint32_t>& indices);

} // namespace sheaf
