// Standard parts, in millimetres and along the Z axis.
#pragma once

#include "solids.hpp"

namespace assembly {

struct GearShape {
    int teeth = 0;
    float toothModule = 4;
    float width = 0;
    /// Two gears mesh if theirs are opposite.
    float helixDegrees = 0;
    /// Radii and heights of the body: from under the teeth along the top face, down the bore, and out again.
    Path body;
};

/// A helical gear, with its middle at Z = 0.
[[nodiscard]] sheaf::MeshData makeGear(const GearShape& shape);

/// The pieces of a deep-groove ball bearing, with its middle at Z = 0.
struct BallBearing {
    sheaf::MeshData innerRing, outerRing, ball;
    Path ballCenters;
};

[[nodiscard]] BallBearing makeBallBearing(float boreRadius, float outerRadius, float width);

/// Its head stands on Z = 0, and its shank points down.
[[nodiscard]] sheaf::MeshData makeHexBolt(float diameter, float length);

/// A hole of this diameter at each place.
[[nodiscard]] std::vector<Path> holesAt(const Path& places, float diameter);

} // namespace assembly
