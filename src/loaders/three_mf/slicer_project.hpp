#pragma once

#include "loaders/three_mf/model_part.hpp"

#include <set>

// What PrusaSlicer, Bambu Studio and their offspring keep beside the model. They write no colours or materials into it,
// and they save their modifiers there as ordinary meshes.
namespace sheaf::three_mf {

/// Counts from 1. 0 stands for that of the object around it.
using Filament = std::uint32_t;

/// A piece of an object: a component in Bambu Studio, and a range of triangles in PrusaSlicer.
struct Volume {
    enum class Role {
        Solid,
        Hole,     ///< It is cut out of the others.
        Modifier, ///< It changes settings or supports, and is not printed.
    };

    std::string name;
    Role role = Role::Solid;
    Filament filament = 0;
    /// Of a component, its object.
    ResourceId object = 0;
    /// Of a range.
    std::uint32_t firstTriangle = 0, lastTriangle = 0;
};

struct SlicerObject {
    std::string name;
    Filament filament = 0;
    std::vector<Volume> components;
    /// The position in `components` of the first that places each object.
    std::map<ResourceId, std::size_t> componentOfObject;
    /// In the order of their first triangles.
    std::vector<Volume> ranges;
};

/// One of a project's print beds.
struct Plate {
    std::string name;
    /// Each is an object, and which of the build's items of that object it is, from 0.
    std::set<std::pair<ResourceId, std::uint32_t>> instances;
};

/// Empty for a package that no such slicer wrote.
struct SlicerProject {
    /// Linear, from filament 1 on.
    std::vector<std::optional<glm::vec4>> filamentColors;
    /// Of the root part.
    std::map<ResourceId, SlicerObject> objects;
    std::vector<Plate> plates;

    /// Settings that cannot be read give a warning.
    [[nodiscard]] static SlicerProject read(const Package& package, LoadContext& context);
};

} // namespace sheaf::three_mf
