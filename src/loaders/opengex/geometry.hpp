#pragma once

#include "loaders/opengex/source.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace sheaf::opengex {

/// What a `GeometryObject` holds at its finest level of detail.
struct Geometry {
    /// One `IndexArray`. The node that uses it supplies the material.
    struct Part {
        MeshPart part;
        std::uint32_t materialIndex = 0;
    };

    std::vector<Part> parts;
    /// From the file's morph indices, but for 0, to positions among the mesh's targets.
    std::map<std::uint32_t, std::uint32_t> morphPositions;
    const Structure* skin = nullptr;
};

[[nodiscard]] Geometry readGeometry(Source& source, const Structure& object);

/// The joints of a `Skin` structure. `nodes` gives the place in the model of each node structure.
[[nodiscard]] Skin readSkin(const Source& source, const Structure& skin,
                            const std::map<const Structure*, std::uint32_t>& nodes);

} // namespace sheaf::opengex
