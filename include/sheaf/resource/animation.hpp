#pragma once

#include <sheaf/core/transform.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sheaf {

class Material;

/// What one step of a transform does, and so what its numbers mean. Angles are in radians.
enum class StepKind {
    Matrix,       ///< 16 numbers, column by column.
    Translation,  ///< X, Y, Z.
    TranslationX, ///< One number, as for every kind that names an axis.
    TranslationY,
    TranslationZ,
    Quaternion, ///< X, Y, Z, W, normalised before use.
    AngleAxis,  ///< The angle, then the axis, which is normalised before use.
    RotationX,
    RotationY,
    RotationZ,
    Scale, ///< X, Y, Z.
    ScaleX,
    ScaleY,
    ScaleZ,
};

/// How many numbers a step of this kind has.
[[nodiscard]] SHEAF_API std::size_t valueCount(StepKind kind);

/// One factor of a transform, in the form in which a curve drives it.
struct SHEAF_API TransformStep {
    StepKind kind = StepKind::Translation; ///< What its numbers mean.
    /// The first `valueCount(kind)` are used.
    std::array<double, 16> values{};

    /// Of this step alone.
    [[nodiscard]] Transform transform() const;
};

/// An animated node's transform at rest, taken apart: `outer * steps[0] * steps[1] * ...`.
/// A glTF node is a translation, a quaternion and a scale.
struct SHEAF_API TransformStack {
    /// What no curve drives, such as the change of unit and up axis above a root.
    Transform outer;
    std::vector<TransformStep> steps; ///< The last applies first.

    /// The product of the steps.
    [[nodiscard]] Transform transform() const;
};

/// How a curve runs from one key to the next.
enum class Interpolation {
    Step,        ///< Holds each value until the next key.
    Linear,      ///< Number by number, but along the shorter arc for a `StepKind::Quaternion`.
    CubicSpline, ///< Hermite: `arriving` and `leaving` are slopes per second.
    Bezier,      ///< `arriving` and `leaving` are control values. Tension-continuity-bias keys are loaded as this.
};

/// Values over time. Before the first key and after the last, that key's value holds.
struct Curve {
    Interpolation interpolation = Interpolation::Linear; ///< Between the keys.
    /// In seconds; at least one, and never decreasing.
    std::vector<float> times;
    /// Empty, or one per key: Bezier control times. The fraction of the way from key `i` to the next is then the
    /// parameter at which the cubic of `times[i]`, `leavingTimes[i]`, `arrivingTimes[i + 1]`, `times[i + 1]` is the
    /// time.
    std::vector<float> arrivingTimes;
    std::vector<float> leavingTimes; ///< The same for the side after each key.
    /// Key by key, the same count of numbers for each.
    std::vector<float> values;
    /// Laid out as `values` for the two cubic interpolations, and otherwise empty.
    std::vector<float> arriving;
    std::vector<float> leaving; ///< The same for the side after each key.

    /// How many numbers each key has.
    [[nodiscard]] std::size_t width() const { return times.empty() ? 0 : values.size() / times.size(); }
};

/// What a channel drives in its node. A light or a lens changes for all the nodes that share it, and a channel for one
/// that the node lacks does nothing.
enum class ChannelTarget {
    Step,         ///< The numbers of step `index` of the node's stack.
    MorphWeights, ///< As many weights as the curve is wide, from weight `index` on.
    Visibility,   ///< `NodeFlags::visible`, which is on from 0.5 up.
    LightColor,   ///< `Light::color`: three numbers, where those below have one.
    LightIntensity,
    LightRange,
    LightInnerConeDegrees,
    LightOuterConeDegrees,
    LensFovDegrees,
    LensHeight,
    LensNearPlane,
    LensFarPlane,
};

/// A curve, and the numbers that it replaces while its animation plays.
struct AnimationChannel {
    std::uint32_t node = 0;                     ///< In `ModelData::nodes`.
    ChannelTarget target = ChannelTarget::Step; ///< What it drives there.
    std::uint32_t index = 0;                    ///< Which step or morph weight.
    Curve curve;                                ///< The values over time.
};

/// A map's transform, taken apart as glTF does it: measured from the image's top left corner, with V down.
struct SHEAF_API UvPlacement {
    glm::vec2 offset{0}; ///< Applies last.
    float rotation = 0;  ///< In radians. It turns the UVs anticlockwise, and so the image clockwise.
    glm::vec2 scale{1};  ///< Applies first.

    /// For `Texture::transform`.
    [[nodiscard]] glm::mat3x2 transform() const;
};

/// What a channel drives in its material.
enum class MaterialTarget {
    Parameter,   ///< The parameter `name`, with a number for each component.
    AlphaCutoff, ///< One number.
    MapOffset,   ///< `UvPlacement::offset` of the map `name`.
    MapRotation, ///< Its `UvPlacement::rotation`.
    MapScale,    ///< Its `UvPlacement::scale`.
};

/// A curve for a material. The material itself never changes: each copy of the model that plays the channel draws with
/// a copy of it. A channel for a parameter or map that the material's effect lacks does nothing.
struct MaterialChannel {
    std::shared_ptr<Material> material;                ///< One that the model's parts or their variants use.
    MaterialTarget target = MaterialTarget::Parameter; ///< What it drives there.
    std::string name;                                  ///< Of the parameter or map.
    UvPlacement rest;                                  ///< Of a map. It is the same in all channels of that map.
    Curve curve;                                       ///< The values over time.
};

/// Channels that play together, such as a walk.
struct Animation {
    std::string name;                              ///< For `Scene::play`.
    float begin = 0;                               ///< Where one pass starts: in seconds, on the clock of the keys.
    float end = 0;                                 ///< Where it ends.
    std::vector<AnimationChannel> channels;        ///< What it drives in nodes.
    std::vector<MaterialChannel> materialChannels; ///< What it drives in materials.
};

/// A node that bends a mesh.
struct Joint {
    std::uint32_t node = 0; ///< In `ModelData::nodes`.
    /// From the mesh's coordinates to the joint's, as they were when the two were bound.
    Transform inverseBind;
};

/// What a mesh's `JointInfluence`s count in. A vertex goes to the weighted sum of `world(node) * inverseBind * vertex`,
/// so the transform of the node that holds the mesh plays no part.
struct Skin {
    std::string name;          ///< May be empty.
    std::vector<Joint> joints; ///< Vertices name them by position.
};

} // namespace sheaf
