#pragma once

#include <sheaf/core/handle.hpp>
#include <sheaf/core/math.hpp>
#include <sheaf/resource/material.hpp>

#include <cstdint>
#include <memory>

namespace sheaf {

using PartId = Handle<struct PartTag>;
using InstanceId = Handle<struct InstanceTag>;
using DeformationId = Handle<struct DeformationTag>;

/// Your own numbers for an instance, which data outputs and picking give back.
struct Identity {
    std::uint32_t id = 0;
    std::uint32_t label = 0;
    std::uint32_t part = 0;

    friend bool operator==(const Identity&, const Identity&) = default;
};

/// What sets one instance of a part apart from the others. None of it splits a batch, except a material that has
/// another technique, render state or textures.
struct InstanceOptions {
    /// Multiplies the surface's colour and alpha. Linear.
    glm::vec4 tint{1};
    /// For your own effect, as `s.instanceParameters`.
    glm::vec4 parameters{0};
    /// Replaces the part's material.
    std::shared_ptr<Material> material;
    /// The instance is drawn in views that share a bit with this, so 0 hides it.
    std::uint32_t layers = 1;
    bool castShadow = true;
    bool receiveShadow = true;
    /// Draws a line around the instance, as for a selection.
    bool outlined = false;
    bool motionBlur = true;
    /// Bends a mesh that has joint weights or morph targets.
    DeformationId deformation;
    Identity identity;

    friend bool operator==(const InstanceOptions&, const InstanceOptions&) = default;
};

} // namespace sheaf
