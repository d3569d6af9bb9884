// Closed solids along the Z axis. Only closed ones get caps where a section plane cuts them.
#pragma once

#include "outlines.hpp"

#include <sheaf/geometry/mesh_data.hpp>

namespace assembly {

/// An outline at a height.
struct Ring {
    Path outline;
    float z = 0;
};

/// Holes that run between two flat faces of a solid.
struct Drilling {
    std::vector<Path> holes;
    float bottom = 0;
    float top = 0;
};

/// The rings of a turned part. Each point of the profile is a radius and a height.
[[nodiscard]] std::vector<Ring> revolve(const Path& profile, int segments = 64);

/// Stretches a skin from each ring to the next, and from the last to the first. The rings go up the outside of the
/// solid and down its bore. Neighbours have equally many points, unless they bound a drilled face.
///
///       z ^    3 +---+   +---+ 2
///         |      |   |   |   |
///         |    0 +---+   +---+ 1
///         |              ^ a hole
///         +--------------------> radius
[[nodiscard]] sheaf::MeshData loft(const std::vector<Ring>& rings, const Drilling& drilling = {});

} // namespace assembly
