#pragma once

#include <array>
#include <cstddef>
#include <filesystem>

/// The files that `writeSampleFiles` writes.
inline constexpr std::array sampleNames{"terrain.glb", "terrain.mesh", "terrain.obj",
                                        "terrain.ply", "terrain.stl",  "nodes.glb"};

/// Writes one rolling terrain of about `triangles` triangles in five formats, and a GLB of `nodes` nodes. The OBJ and
/// the PLY leave their normals to the loader.
void writeSampleFiles(const std::filesystem::path& folder, std::size_t triangles, std::size_t nodes);
