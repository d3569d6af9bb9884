#pragma once

#include <sheaf/resource/geometry_object.hpp>

#include "loaders/common/source_material.hpp"
#include "loaders/fbx/geometry/deformers.hpp"

#include <set>

namespace sheaf::fbx {

/// What a mesh's materials ask of it.
struct GeometryNeeds {
    /// The UV sets that textures name. The first set, and one more, are kept.
    std::set<std::string_view> uvSets;
    bool tangents = false;
    /// Whether points with no polygons are the model, and not a helper in it.
    bool loosePoints = false;
};

/// The polygons of a mesh that look alike. Each node that shows the mesh has materials of its own.
struct Surface {
    MeshPart part;
    /// Among the node's materials.
    std::size_t material = 0;
    /// FBX 6 may give textures to polygons. These are positions among the node's textures.
    std::map<MapRole, std::size_t> textures;
};

struct Geometry {
    /// What the positions are measured from.
    glm::dvec3 origin{0};
    std::vector<Surface> surfaces;
    /// The name of UV set 1, if a texture uses it.
    std::optional<std::string_view> secondUvSet;
    std::vector<Bone> bones;
    std::vector<BlendChannel> blendChannels;
};

/// `mesh` is a `Geometry` object, or in FBX 6 a `Model` with the mesh inside it.
[[nodiscard]] Geometry readGeometry(const Object& mesh, const GeometryNeeds& needs, const Document& document);

} // namespace sheaf::fbx
