#include "loaders/opengex/optics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheaf::opengex {
namespace {

/// Sheaf's lights fall off with the square of the distance. This is the factor that makes one as bright as `atten`
/// makes it at that curve's own typical distance, and so at every distance if the curve is a plain inverse square.
double matchFalloff(const Structure& atten, const Metrics& metrics, Light& light) {
    const auto param = [&](std::string_view name, double fallback) {
        return findParam(atten, name).value_or(fallback);
    };
    const std::string_view curve = atten.text("curve", "linear");
    if (curve == "inverse" || curve == "inverse_square") {
        const double distance = param("scale", 1) * metrics.meters;
        const double divisor = param("constant", 0) +
                               (curve == "inverse" ? param("linear", 1) : param("linear", 0) + param("quadratic", 1));
        return distance * distance / (divisor > 0 ? divisor : 1);
    }
    const double end = param("end", 1) * metrics.meters, middle = (param("begin", 0) * metrics.meters + end) / 2;
    light.range = static_cast<float>(std::max(end, 0.0));
    return middle * middle / 2;
}

void readCone(const Structure& atten, const Metrics& metrics, Light& light) {
    const bool cosines = atten.text("kind") == "cos_angle";
    const auto degrees = [&](std::string_view name, double fallback) {
        const double value = findParam(atten, name).value_or(fallback);
        const double radians = cosines ? std::acos(std::clamp(value, -1.0, 1.0)) : value * metrics.radians;
        return static_cast<float>(std::clamp(glm::degrees(radians), 0.0, 90.0));
    };
    const float begin = degrees("begin", 0), end = degrees("end", 1);
    light.innerConeDegrees = std::min(begin, end);
    light.outerConeDegrees = std::max(begin, end);
}

} // namespace

Light readLight(const Structure& object, const Metrics& metrics) {
    Light light{.color = findColor(object, "light").value_or(glm::vec4(1)), .castShadow = object.flag("shadow", true)};
    const std::string_view type = object.text("type");
    if (type == "point" || type == "spot")
        light.type = type == "point" ? LightType::Point : LightType::Spot;
    else if (type != "infinite")
        object.reject(R"(must have the type "infinite", "point" or "spot")");

    double falloff = 1;
    for (const Structure* atten : object.all("Atten")) {
        const std::string_view kind = atten->text("kind", "distance");
        if (kind == "angle" || kind == "cos_angle") readCone(*atten, metrics, light);
        if (kind != "distance" || light.type == LightType::Directional) continue;
        // Beside an inverse curve, a linear one is there to give the range.
        const double factor = matchFalloff(*atten, metrics, light);
        if (falloff == 1 || atten->text("curve").starts_with("inverse")) falloff = factor;
    }
    // An intensity of 1 makes a white surface white, which takes pi lux.
    const double intensity = findParam(object, "intensity").value_or(1) * std::numbers::pi * falloff;
    light.intensity = static_cast<float>(findParam(object, "illuminance").value_or(intensity));
    return light;
}

Lens readLens(const Structure& object, const Metrics& metrics) {
    Lens lens{.nearPlane = findParam(object, "near").value_or(0) * metrics.meters,
              .farPlane = findParam(object, "far").value_or(0) * metrics.meters};
    std::optional<double> across = findParam(object, "fovx");
    if (!across) across = findParam(object, "fov");
    // A file that gives only the horizontal angle does not give the picture's shape.
    constexpr double assumedAspect = 16.0 / 9;
    if (const auto vertical = findParam(object, "fovy"))
        lens.fovDegrees = static_cast<float>(glm::degrees(*vertical * metrics.radians));
    else if (across)
        lens.fovDegrees =
            static_cast<float>(glm::degrees(2 * std::atan(std::tan(*across * metrics.radians / 2) / assumedAspect)));
    return lens;
}

} // namespace sheaf::opengex
