#pragma once

#include <sheaf/resource/model.hpp>

#include <optional>

// The older formats have no unit of light and seldom a falloff: a strength of 1 makes a white surface white.
namespace sheaf {

/// A light as such a format gives it.
struct SourceLight {
    LightType type;
    glm::vec3 color; ///< Times its strength.
    bool hasLinearColor;
    /// Of a spot, from side to side.
    float innerDegrees, outerDegrees;
    /// Of a rectangle, in the units of its node.
    glm::vec2 size{1};
};

/// Its strength is right at one metre, until `fitLampsToModel`. None if it is dark.
[[nodiscard]] std::optional<Light> unitlessLight(const SourceLight& source);

/// Gives each lamp, which must have a node to itself, its strength on the near side of the model, and a rectangle its
/// size in metres.
void fitLampsToModel(ModelData& model, double metersPerUnit);

} // namespace sheaf
