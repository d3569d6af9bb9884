#pragma once

#include <sheaf/resource/load_context.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace sheaf {

/// Facets that share no vertices. The file's normals are left out: many files have zeros or NaNs there.
struct StlSolid {
    std::string_view name; ///< Points into the file.
    MeshData mesh;
    glm::dvec3 origin{0};
    std::optional<glm::vec3> color; ///< Linear, and set where all facets have the same.
};

/// Whether the file's size is what its facet count says. Binary files may start with "solid" too.
[[nodiscard]] bool hasBinaryStlSize(std::string_view file);
/// Whether the file starts with a solid, in text.
[[nodiscard]] bool isTextStl(std::string_view text);

/// The one solid of a binary file.
[[nodiscard]] StlSolid parseBinaryStl(std::string_view file, LoadContext& context);
/// The solids of a text file.
[[nodiscard]] std::vector<StlSolid> parseTextStl(std::string_view text, LoadContext& context);

} // namespace sheaf
