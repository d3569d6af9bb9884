#pragma once

#include <sheaf/resource/load_context.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace sheaf {

/// One corner of a face, line or point, as places in an `ObjFile`'s arrays.
struct ObjCorner {
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t position = none, uv = none, normal = none;

    friend bool operator==(const ObjCorner&, const ObjCorner&) = default;
};

/// One `f`, `l` or `p` statement. Its corners follow those of the element before it.
struct ObjElement {
    /// Values of `smoothing` that name no group.
    static constexpr std::uint32_t flat = 0, unstated = UINT32_MAX;
    std::uint32_t cornerCount = 0, material = 0, smoothing = unstated;
};

/// Elements of one kind that become one mesh.
struct ObjBatch {
    Primitive primitive = Primitive::Triangles;
    /// False where the normals of faces are left to the crease angle.
    bool hasNormals = false;
    std::vector<ObjElement> elements;
    std::vector<ObjCorner> corners;
};

/// What an `o` or `g` statement names.
struct ObjGroup {
    std::string_view name;
    std::vector<ObjBatch> batches;
};

/// An OBJ file whose indices are all in range and name finite positions. Its names point into the file's text.
struct ObjFile {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec4> colors; ///< Linear. Empty, or one for each position.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    std::vector<ObjGroup> groups;
    /// The first is that of the elements before any `usemtl`.
    std::vector<std::string_view> materials{{}};
    /// What follows each `mtllib`.
    std::vector<std::string_view> libraries;
    /// False for text in some other format.
    bool isRecognized = false;
};

/// A file with vertices and no elements gives a point for each vertex.
[[nodiscard]] ObjFile parseObj(std::string_view text, LoadContext& context);

} // namespace sheaf
