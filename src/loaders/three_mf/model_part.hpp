#pragma once

#include "loaders/three_mf/package.hpp"
#include "loaders/three_mf/properties.hpp"

#include <sheaf/core/transform.hpp>
#include <sheaf/resource/load_context.hpp>

// One `.model` file of a package, as it is written.
namespace sheaf::three_mf {

/// The properties at the corners of a triangle.
struct CornerProperties {
    /// Null if it has none.
    const PropertyGroup* group = nullptr;
    glm::uvec3 indices{0};

    friend bool operator==(const CornerProperties&, const CornerProperties&) = default;
};

struct SourceMesh {
    std::vector<glm::vec3> positions;
    /// What the positions are measured from.
    glm::dvec3 origin{0};
    std::vector<std::uint32_t> indices;
    /// For the triangles that name none of their own.
    CornerProperties properties;
    /// One for each triangle, or empty if none names its own.
    std::vector<CornerProperties> triangleProperties;
    /// What a slicer's brush left on each triangle. It ends with the last one that is painted.
    std::vector<std::string> paint;
    /// A group that it names and that is not there, or is too short.
    std::optional<ResourceId> faultyGroup;

    [[nodiscard]] std::size_t triangleCount() const { return indices.size() / 3; }
};

/// A component, or an item of the build.
struct Placement {
    PartIndex part = 0;
    ResourceId object = 0;
    Transform transform;
};

struct SourceObject {
    std::string name;
    SourceMesh mesh;
    std::vector<Placement> components;
    /// It only tells Cura how to print the others.
    bool isModifier = false;
    bool hasBeams = false;
};

struct ModelPart {
    /// None if it does not say.
    std::optional<double> metersPerUnit;
    std::map<std::string, std::string> metadata;
    Properties properties;
    std::map<ResourceId, SourceObject> objects;
    std::vector<Placement> build;
};

using ModelParts = std::map<PartIndex, ModelPart>;

/// Reads the root part and, in parallel, those that it names.
[[nodiscard]] ModelParts readModelParts(const Package& package, PartIndex root, const LoadContext& context);

} // namespace sheaf::three_mf
