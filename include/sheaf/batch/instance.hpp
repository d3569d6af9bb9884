#pragma once

#include <sheaf/core/handle.hpp>
#include <sheaf/core/math.hpp>
#include <sheaf/resource/material.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace sheaf {

/// A part in a `MeshRenderManager`.
using PartId = Handle<struct PartTag>;
/// One placed copy of a part.
using InstanceId = Handle<struct InstanceTag>;
/// A pose that instances can share.
using DeformationId = Handle<struct DeformationTag>;

/// Your own numbers for an instance, which data outputs and picking give back.
struct Identity {
    std::uint32_t id = 0;    ///< For `Capture::ids`.
    std::uint32_t label = 0; ///< For `Capture::labels`.
    std::uint32_t part = 0;  ///< For picking.

    /// Compares every field.
    friend bool operator==(const Identity&, const Identity&) = default;
};

/// What sets one instance of a part apart from the others. None of it splits a batch, except `xray`, and a material
/// that has another technique, render state or textures.
struct InstanceOptions {
    /// Multiplies the surface's colour and alpha. Linear.
    glm::vec4 tint{1};
    /// For your own effect, as `s.instanceParameters`.
    glm::vec4 parameters{0};
    /// Replaces the part's material.
    std::shared_ptr<Material> material;
    /// The instance is drawn in views that share a bit with this, so 0 hides it.
    std::uint32_t layers = 1;
    bool castShadow = true;    ///< Whether it blocks light.
    bool receiveShadow = true; ///< Whether shadows fall on it.
    /// Draws a line around the instance, as for a selection.
    bool outlined = false;
    /// Linear, from 0 to 1. Unset takes `RenderSettings::outline`'s.
    std::optional<glm::vec3> outlineColor;
    /// Instances with the same number and colour share one outline. With 0, the instance has one of its own.
    std::uint32_t outlineGroup = 0;
    /// Whether it gets lines where `RenderSettings::edges` are on.
    bool edges = true;
    /// Makes it a faint shell in its own colour, which shows what is inside and behind, and casts no shadow.
    bool xray = false;
    bool motionBlur = true; ///< Whether motion blur smears it.
    /// Bends a mesh that has joint weights or morph targets.
    DeformationId deformation;
    Identity identity; ///< What the data outputs say it is.

    /// Compares every field.
    friend bool operator==(const InstanceOptions&, const InstanceOptions&) = default;
};

} // namespace sheaf
