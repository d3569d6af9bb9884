#pragma once

#include <sheaf/core/math.hpp>

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace sheaf {

/// Two lines of a DXF file: a code, and a value whose meaning that gives.
struct DxfGroup {
    int code = 0;
    std::string_view value;
};

/// The groups from one with code 0, which names its type, to the next.
struct DxfRecord {
    std::string_view type;
    std::vector<DxfGroup> groups;

    /// Empty if there is no such group.
    [[nodiscard]] std::string_view text(int code) const;
    [[nodiscard]] double number(int code, double fallback) const;
    /// Point 0 has the codes 10, 20 and 30, point 1 has 11, 21 and 31, and so on.
    [[nodiscard]] std::optional<glm::dvec3> point(int index) const;
};

/// A face, a line or an insertion of a block, as one record; or a polyline, as one and then those of its vertices.
using DxfEntity = std::vector<DxfRecord>;

struct DxfBlock {
    glm::dvec3 base{0};
    std::vector<DxfEntity> entities;
};

/// What Assimp draws of a DXF file. It points into the file's text.
struct DxfDrawing {
    std::map<std::string_view, DxfBlock> blocks;
    std::vector<DxfEntity> entities;
};

/// Whether the file inserts a block, or has a coordinate that is far out. This is quick, and keeps nothing.
[[nodiscard]] bool hasInsertionsOrFarPoints(std::string_view dxf);
[[nodiscard]] DxfDrawing readDxfDrawing(std::string_view dxf);

} // namespace sheaf
