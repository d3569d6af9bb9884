#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/resource/material.hpp>
#include <sheaf/resource/mesh.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// A simpler stand-in for a part.
struct DetailLevel {
    std::shared_ptr<Mesh> mesh; ///< Drawn whole, with the part's material.
    /// How far it strays from the part, in the mesh's units. It is drawn where that is too small to see.
    float error = 0;
};

/// A mesh, or a range of its indices, with the material that draws it.
struct SHEAF_API MeshPart {
    std::shared_ptr<Mesh> mesh; ///< Required.
    /// Null draws a plain white surface.
    std::shared_ptr<Material> material;
    std::uint32_t firstIndex = 0; ///< In the mesh's indices.
    /// The range ends with the mesh's indices at the latest.
    std::uint32_t indexCount = UINT32_MAX;
    /// The part is not drawn where its centre is further than this many metres from the camera.
    float drawDistance = std::numeric_limits<float>::infinity();
    /// The material that replaces `material` in each named variant of the model.
    std::map<std::string, std::shared_ptr<Material>, std::less<>> variants;
    /// At most 12 count, from the finest on. Left empty, they are made automatically.
    std::vector<DetailLevel> levels;

    /// Throws if there is no mesh, or if the range cuts through a primitive.
    void validate() const;
    /// Its range of the mesh's indices.
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    /// Of the vertices that it uses.
    [[nodiscard]] Bounds bounds() const;
    /// Zero for points and lines.
    [[nodiscard]] std::size_t triangleCount() const;
};

/// Parts that are placed together. Any number of nodes can share one.
struct GeometryObject {
    std::string name;            ///< May be empty.
    std::vector<MeshPart> parts; ///< Each with its own material.
};

/// Switches that a node has in a model and in a scene.
struct NodeFlags {
    bool visible = true;       ///< A hidden node hides its children too, and its light is off.
    bool castShadow = true;    ///< Whether it blocks light.
    bool receiveShadow = true; ///< Whether shadows fall on it.
    bool motionBlur = true;    ///< Whether motion blur smears it.

    /// Compares every field.
    friend bool operator==(const NodeFlags&, const NodeFlags&) = default;
};

} // namespace sheaf
