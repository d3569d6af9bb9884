#include "loaders/fbx/animation/take.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::fbx {

glm::dvec3 PropertyCurves::valueAt(double time, glm::dvec3 otherwise) const {
    for (int i = 0; i < 3; ++i) {
        const std::optional<KeyCurve>& curve = curves[i];
        otherwise[i] = curve ? curve->valueAt(time) : constants[i].value_or(otherwise[i]);
    }
    return otherwise;
}

Take::Layered Take::find(const Object* object, std::string_view property) const {
    const auto found = properties.find({object, property});
    return found != properties.end() ? Layered(found->second) : Layered();
}

double Take::weightAt(const PropertyCurves& curves, double time) const {
    const AnimationLayer& layer = layers[curves.layer];
    return std::clamp(layer.percentCurve ? layer.percentCurve->valueAt(time) : layer.percent, 0.0, 100.0) / 100;
}

/// Number by number.
glm::dvec3 Take::blend(const glm::dvec3& under, const PropertyCurves& curves, double time) const {
    if (layers[curves.layer].adds) return under + weightAt(curves, time) * curves.valueAt(time, glm::dvec3(0));
    return glm::mix(under, curves.valueAt(time, under), weightAt(curves, time));
}

glm::dvec3 Take::valueAt(Layered property, double time, const glm::dvec3& rest) const {
    glm::dvec3 value = rest;
    for (const PropertyCurves& curves : property) value = blend(value, curves, time);
    return value;
}

glm::dvec3 Take::scaleAt(Layered property, double time, const glm::dvec3& rest) const {
    const auto power = [](const glm::dvec3& scale, double exponent) {
        return glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
    };
    glm::dvec3 scale = rest;
    for (const PropertyCurves& curves : property) {
        const AnimationLayer& layer = layers[curves.layer];
        const double weight = weightAt(curves, time);
        if (!layer.multipliesScales || weight == 0 || (!layer.adds && weight == 1))
            scale = blend(scale, curves, time);
        else if (layer.adds)
            scale *= power(curves.valueAt(time, glm::dvec3(1)), weight);
        else
            scale = glm::abs(power(scale, 1 - weight)) * power(curves.valueAt(time, scale), weight);
    }
    return scale;
}

glm::dquat Take::rotationAt(Layered property, double time, const NodeTransform& node) const {
    const RotationOrder& order = node.rotationOrder;
    glm::dvec3 degrees = node.restRotation;
    for (const PropertyCurves& curves : property) {
        const AnimationLayer& layer = layers[curves.layer];
        const double weight = weightAt(curves, time);
        if (!layer.composesRotations || weight == 0 || (!layer.adds && weight == 1)) {
            degrees = blend(degrees, curves, time);
            continue;
        }
        const glm::dquat under = fromEuler(degrees, order);
        const glm::dquat own = fromEuler(curves.valueAt(time, layer.adds ? glm::dvec3(0) : degrees), order);
        degrees = toEuler(glm::slerp(under, layer.adds ? under * own : own, weight), order);
    }
    return fromEuler(degrees, order);
}

std::vector<float> Take::corners(std::initializer_list<Layered> inputs, ExpansionBudget& budget) const {
    std::vector<float> times{begin, end};
    // The curves of one property nearly always share their times, and merging them is then cheaper than sorting.
    const auto add = [&](const std::optional<KeyCurve>& curve) {
        if (!curve) return;
        std::vector<float> own, merged;
        curve->addCorners(begin, end, own, budget);
        if (!std::ranges::is_sorted(own)) std::ranges::sort(own);
        budget.spend(times.size(), 1);
        std::ranges::set_union(times, own, std::back_inserter(merged));
        times = std::move(merged);
    };
    for (const Layered property : inputs) {
        for (const PropertyCurves& curves : property) {
            std::ranges::for_each(curves.curves, add);
            add(layers[curves.layer].percentCurve);
        }
    }
    std::erase_if(times, [&](float time) { return time < begin || time > end; });
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace sheaf::fbx
