#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include "loaders/fbx/geometry/layer.hpp"

#include <array>
#include <span>

namespace sheaf::fbx {

/// The layers of a mesh that become vertex attributes. Any may be empty.
struct VertexLayers {
    Layer normals, colors, tangents, binormals;
    std::array<Layer, 2> uvs;
};

/// Makes a vertex for each combination of a point and attributes that some corner has.
class VertexBuilder {
public:
    VertexBuilder(std::span<const glm::vec3> points, const VertexLayers& layers, std::size_t cornerCount);

    [[nodiscard]] std::uint32_t vertexFor(const Corner& corner);
    /// Of the vertices so far.
    [[nodiscard]] std::span<const glm::vec3> positions() const { return positions_; }
    /// The point that each vertex is a copy of.
    [[nodiscard]] std::vector<std::uint32_t> pointsOfVertices() const;
    /// Everything but the indices.
    [[nodiscard]] MeshData takeVertices();

private:
    struct Vertex {
        Corner firstCorner;
        std::uint32_t older; ///< The vertex before this one at the same point.
    };

    [[nodiscard]] std::vector<glm::vec4> tangents(std::span<const glm::vec3> normals) const;
    template <class Vector>
    [[nodiscard]] std::vector<Vector> attribute(const Layer& layer, const Vector& missing) const;

    std::span<const glm::vec3> points_;
    const VertexLayers& layers_;
    std::vector<const Layer*> filledLayers_;
    std::vector<std::uint32_t> newestAt_;
    std::vector<Vertex> vertices_;
    std::vector<glm::vec3> positions_;
};

} // namespace sheaf::fbx
