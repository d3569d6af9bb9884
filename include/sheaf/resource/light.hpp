#pragma once

#include <sheaf/core/math.hpp>

namespace sheaf {

/// The shape of a light. A rectangle lies in its XY plane, and glows evenly on the side that faces -Z.
enum class LightType { Directional, Point, Spot, Rectangle };

/// A light at the origin that shines along -Z, in glTF's units: a white matte surface facing pi lux comes out white.
struct Light {
    LightType type = LightType::Directional; ///< Decides the unit of `intensity`.
    glm::vec3 color{1};                      ///< Linear.
    /// Lux for a directional light, and otherwise candela, which falls off with the square of the distance. A
    /// rectangle has it straight ahead, so a larger one is softer and no brighter.
    float intensity = 3;
    /// The distance in metres by which a point or spot light has faded to nothing; 0 is no limit.
    float range = 0;
    /// A spot light is full within the inner angle from its axis, and fades out by the outer.
    float innerConeDegrees = 0;
    float outerConeDegrees = 45; ///< From the axis to where a spot's light ends.
    bool castShadow = true;      ///< Whether it has shadows.
    /// In metres, of a point or spot light. Like the two sizes below, it widens highlights and softens shadows.
    float radius = 0;
    float angularDiameterDegrees = 0.53f; ///< Of a directional light. The default is the sun's.
    glm::vec2 size{1};                    ///< The width and height of a rectangle, in metres.

    /// Compares every field.
    friend bool operator==(const Light&, const Light&) = default;
};

} // namespace sheaf
