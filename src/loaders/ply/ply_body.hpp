#pragma once

#include "loaders/ply/ply_header.hpp"

#include <sheaf/resource/load_context.hpp>

namespace sheaf {

/// What a PLY file holds that can be drawn. Colours are linear, and every index names a vertex.
struct PlyBody {
    MeshData vertices; ///< With no indices.
    glm::dvec3 origin{0};

    std::vector<std::uint32_t> faceSizes;
    std::vector<std::uint32_t> corners; ///< Face after face.
    /// Each is empty, or has one for each face or corner.
    std::vector<glm::vec4> faceColors;
    std::vector<std::uint32_t> faceTextures;
    std::vector<glm::vec2> cornerUvs;

    std::vector<std::uint32_t> stripTriangles;
    std::vector<std::uint32_t> edges;
};

/// Reads from where `readPlyHeader` left `scanner`.
[[nodiscard]] PlyBody readPlyBody(const PlyHeader& header, std::string_view file, TextScanner& scanner,
                                  const LoadContext& context);

} // namespace sheaf
