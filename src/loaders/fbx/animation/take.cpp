#include "loaders/fbx/animation/take.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::fbx {

AnimatedProperty::AnimatedProperty(const Take& take, const Object* object, std::string_view property) {
    const auto found = take.properties.find({object, property});
    if (found == take.properties.end()) return;
    const auto read = [&](const Record* curve) { return curve ? take.keys.read(*curve) : std::nullopt; };
    for (const PropertyKeys& keys : found->second)
        layers_.push_back(
            {&keys, {read(keys.curves[0]), read(keys.curves[1]), read(keys.curves[2])}, read(keys.layer.percentCurve)});
}

std::vector<const KeyCurve*> AnimatedProperty::curves() const {
    std::vector<const KeyCurve*> all;
    for (const InLayer& layer : layers_) {
        for (const std::optional<KeyCurve>& curve : layer.curves)
            if (curve) all.push_back(&*curve);
        if (layer.percent) all.push_back(&*layer.percent);
    }
    return all;
}

double AnimatedProperty::InLayer::weightAt(double time) const {
    return std::clamp(percent ? percent->valueAt(time) : keys->layer.percent, 0.0, 100.0) / 100;
}

glm::dvec3 AnimatedProperty::InLayer::valueAt(double time, glm::dvec3 otherwise) const {
    for (int i = 0; i < 3; ++i) {
        const std::optional<KeyCurve>& curve = curves[i];
        otherwise[i] = curve ? curve->valueAt(time) : keys->constants[i].value_or(otherwise[i]);
    }
    return otherwise;
}

glm::dvec3 AnimatedProperty::InLayer::blend(double time, const glm::dvec3& under) const {
    if (keys->layer.adds) return under + weightAt(time) * valueAt(time, glm::dvec3(0));
    return glm::mix(under, valueAt(time, under), weightAt(time));
}

glm::dvec3 AnimatedProperty::valueAt(double time, const glm::dvec3& rest) const {
    glm::dvec3 value = rest;
    for (const InLayer& layer : layers_) value = layer.blend(time, value);
    return value;
}

glm::dvec3 AnimatedProperty::scaleAt(double time, const glm::dvec3& rest) const {
    const auto power = [](const glm::dvec3& scale, double exponent) {
        return glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
    };
    glm::dvec3 scale = rest;
    for (const InLayer& layer : layers_) {
        const AnimationLayer& mixing = layer.keys->layer;
        const double weight = layer.weightAt(time);
        if (!mixing.multipliesScales || weight == 0 || (!mixing.adds && weight == 1))
            scale = layer.blend(time, scale);
        else if (mixing.adds)
            scale *= power(layer.valueAt(time, glm::dvec3(1)), weight);
        else
            scale = glm::abs(power(scale, 1 - weight)) * power(layer.valueAt(time, scale), weight);
    }
    return scale;
}

glm::dquat AnimatedProperty::rotationAt(double time, const NodeTransform& node) const {
    const RotationOrder& order = node.rotationOrder;
    glm::dvec3 degrees = node.restRotation;
    for (const InLayer& layer : layers_) {
        const AnimationLayer& mixing = layer.keys->layer;
        const double weight = layer.weightAt(time);
        if (!mixing.composesRotations || weight == 0 || (!mixing.adds && weight == 1)) {
            degrees = layer.blend(time, degrees);
            continue;
        }
        const glm::dquat under = fromEuler(degrees, order);
        const glm::dquat own = fromEuler(layer.valueAt(time, mixing.adds ? glm::dvec3(0) : degrees), order);
        degrees = toEuler(glm::slerp(under, mixing.adds ? under * own : own, weight), order);
    }
    return fromEuler(degrees, order);
}

} // namespace sheaf::fbx
