#pragma once

#include "loaders/common/source_material.hpp"

#include <map>
#include <string>

// Files that Assimp would misread are rewritten in memory before it gets them.
namespace sheaf {

/// Assimp gets this and the image's id for the file of an image that names none.
constexpr std::string_view noFilePrefix = "$nofile-";

/// What Assimp's scene of a rewritten file lacks. Each goes by the name that it has in that scene.
struct Repairs {
    /// For a material, the texture files that its DirectX effect names.
    std::map<std::string, std::map<MapRole, std::string>> effectTextures;
    /// For a material that only stands in for another, that one's name.
    std::map<std::string, std::string> standIns;
    /// For a mesh in map coordinates, the point from which its positions are measured.
    std::map<std::string, glm::dvec3> meshOrigins;
    /// For a node in map coordinates, its translation as no float holds it.
    std::map<std::string, glm::dvec3> nodePositions;
};

/// Replaces `file` if it needs repair. `extension` is in lower case with its dot. A file that makes no sense is left
/// for Assimp to refuse.
[[nodiscard]] Repairs repairFile(std::string_view extension, FileData& file, const Limits& limits);

// The same for one format each.
[[nodiscard]] Repairs repairCollada(FileData& file, const Limits& limits);
[[nodiscard]] Repairs repairDxf(FileData& file, const Limits& limits);
[[nodiscard]] Repairs repairOff(FileData& file);
[[nodiscard]] Repairs repairX(FileData& file, const Limits& limits);

[[nodiscard]] FileData fileWithText(std::string text);
/// Appends the shortest form of the nearest float, and then `separator`.
void appendFloat(std::string& text, double number, char separator = ' ');

} // namespace sheaf
