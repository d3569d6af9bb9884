#pragma once

#include "loaders/fbx/animation/key_reader.hpp"
#include "loaders/fbx/animation/node_transform.hpp"

namespace sheaf::fbx {

/// What one layer of a take says about one property of up to three numbers.
struct PropertyCurves {
    std::size_t layer = 0;
    std::array<std::optional<KeyCurve>, 3> curves;
    /// For the numbers that have no curve. Where this is missing too, the layer leaves the number alone.
    std::array<std::optional<double>, 3> constants;

    [[nodiscard]] glm::dvec3 valueAt(double time, glm::dvec3 otherwise) const;
};

/// How a layer changes what the layers under it give.
struct AnimationLayer {
    bool adds = false; ///< Otherwise it overrides.
    bool composesRotations = true, multipliesScales = true;
    double percent = 100;
    std::optional<KeyCurve> percentCurve;
};

/// One animation of a file: curves for properties, in layers.
class Take {
public:
    /// One layer after another, from the bottom.
    using Layered = std::span<const PropertyCurves>;

    std::string name;
    float begin = 0, end = 0;
    std::vector<AnimationLayer> layers;
    std::map<std::pair<const Object*, std::string_view>, std::vector<PropertyCurves>> properties;

    /// Empty if the take leaves it at rest.
    [[nodiscard]] Layered find(const Object* object, std::string_view property) const;

    [[nodiscard]] glm::dvec3 valueAt(Layered property, double time, const glm::dvec3& rest) const;
    [[nodiscard]] glm::dvec3 scaleAt(Layered property, double time, const glm::dvec3& rest) const;
    [[nodiscard]] glm::dquat rotationAt(Layered property, double time, const NodeTransform& node) const;

    /// The times, from `begin` to `end`, between which these properties change smoothly.
    [[nodiscard]] std::vector<float> corners(std::initializer_list<Layered> inputs, ExpansionBudget& budget) const;

private:
    [[nodiscard]] double weightAt(const PropertyCurves& curves, double time) const;
    [[nodiscard]] glm::dvec3 blend(const glm::dvec3& under, const PropertyCurves& curves, double time) const;
};

} // namespace sheaf::fbx
