#pragma once

#include "loaders/fbx/animation/key_reader.hpp"
#include "loaders/fbx/animation/node_transform.hpp"

namespace sheaf::fbx {

/// How a layer changes what the layers under it give.
struct AnimationLayer {
    bool adds = false; ///< Otherwise it overrides.
    bool composesRotations = true, multipliesScales = true;
    double percent = 100;
    const Record* percentCurve = nullptr;
};

/// What one layer of a take says about one property of up to three numbers.
struct PropertyKeys {
    AnimationLayer layer;
    std::array<const Record*, 3> curves{};
    /// For the numbers that have no curve. Where this is missing too, the layer leaves the number alone.
    std::array<std::optional<double>, 3> constants;
};

/// One animation of a file. Its keys are read a node at a time, since they take more memory than what is made of them.
struct Take {
    std::string name;
    float begin = 0, end = 0;
    KeyReader keys;
    /// Each has one entry for each layer that has a say, from the bottom.
    std::map<std::pair<const Object*, std::string_view>, std::vector<PropertyKeys>> properties;
};

/// One property in one take, with all its layers.
class AnimatedProperty {
public:
    AnimatedProperty() = default;
    AnimatedProperty(const Take& take, const Object* object, std::string_view property);

    /// 0 if the take leaves it at rest.
    [[nodiscard]] std::size_t layerCount() const { return layers_.size(); }
    /// All its curves, those of the layers' weights too.
    [[nodiscard]] std::vector<const KeyCurve*> curves() const;

    [[nodiscard]] glm::dvec3 valueAt(double time, const glm::dvec3& rest) const;
    [[nodiscard]] glm::dvec3 scaleAt(double time, const glm::dvec3& rest) const;
    [[nodiscard]] glm::dquat rotationAt(double time, const NodeTransform& node) const;

private:
    struct InLayer {
        const PropertyKeys* keys;
        std::array<std::optional<KeyCurve>, 3> curves;
        std::optional<KeyCurve> percent;

        [[nodiscard]] double weightAt(double time) const;
        [[nodiscard]] glm::dvec3 valueAt(double time, glm::dvec3 otherwise) const;
        /// Number by number.
        [[nodiscard]] glm::dvec3 blend(double time, const glm::dvec3& under) const;
    };
    std::vector<InLayer> layers_;
};

} // namespace sheaf::fbx
