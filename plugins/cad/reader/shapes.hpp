#pragma once

#include "reply.hpp"

#include <Quantity_ColorRGBA.hxx>
#include <TDF_Label.hxx>

namespace sheaf::cad {

/// How closely triangles follow the surfaces.
struct Fineness {
    double millimeters = 0;
    double radians = 0;
    bool isParallel = false;
};

struct MeshedShape {
    Shape shape;
    /// Those that no triangles could be made for.
    int lostFaces = 0;
};

/// The faces of a part as triangles or, if it has none, its curves as lines.
[[nodiscard]] MeshedShape meshShape(const TDF_Label& part, const Fineness& fineness);

[[nodiscard]] glm::vec4 toLinear(const Quantity_ColorRGBA& color);

} // namespace sheaf::cad
