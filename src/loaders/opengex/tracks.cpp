#include "loaders/opengex/tracks.hpp"

#include "loaders/opengex/transforms.hpp"

namespace sheaf::opengex {
namespace {

const Structure& findKey(const Structure& curve, std::string_view kind) {
    for (const Structure* key : curve.all("Key"))
        if (key->text("kind", "value") == kind) return *key;
    curve.reject("has no Key of kind \"", kind, '"');
}

std::vector<float> readScalars(const Structure& key, std::size_t count, double unit = 1) {
    std::vector<float> scalars;
    for (const double value : key.values(count)) scalars.push_back(static_cast<float>(value * unit));
    return scalars;
}

std::vector<float> readValues(const Structure& key, std::size_t count, std::optional<StepKind> kind,
                              const Metrics& metrics) {
    if (!kind) return readScalars(key, count);
    const auto numbers = key.values(count * key.width);
    std::vector<float> values;
    for (std::size_t i = 0; i < count; ++i) {
        const TransformStep step = makeStep(*kind, numbers.subspan(i * key.width, key.width), metrics, key);
        for (const double value : std::span(step.values).first(valueCount(*kind)))
            values.push_back(static_cast<float>(value));
    }
    return values;
}

/// What shapes a tension-continuity-bias curve, one number per key.
struct Shape {
    std::vector<float> tension, continuity, bias;
};

/// Such a curve is a Hermite spline, whose Bezier controls lie a third of a tangent from each value.
void addControls(Curve& curve, const Shape& shape) {
    const std::size_t width = curve.width(), last = curve.times.size() - 1;
    curve.interpolation = Interpolation::Bezier;
    for (std::size_t key = 0; key <= last; ++key) {
        const float slack = (1 - shape.tension[key]) / 2, continuity = shape.continuity[key], bias = shape.bias[key];
        for (std::size_t i = key * width; i < (key + 1) * width; ++i) {
            const float value = curve.values[i];
            const float before = key > 0 ? slack * (1 + bias) * (value - curve.values[i - width]) : 0;
            const float after = key < last ? slack * (1 - bias) * (curve.values[i + width] - value) : 0;
            curve.arriving.push_back(value - ((1 - continuity) * before + (1 + continuity) * after) / 3);
            curve.leaving.push_back(value + ((1 + continuity) * before + (1 - continuity) * after) / 3);
        }
    }
}

} // namespace

Curve readTrack(const Structure& track, std::optional<StepKind> kind, const Metrics& metrics) {
    const Structure &time = track.require("Time"), &value = track.require("Value");
    const std::size_t count = findKey(time, "value").values().size();
    if (count == 0) time.reject("has no keys");
    Curve curve{.times = readScalars(findKey(time, "value"), count, metrics.seconds),
                .values = readValues(findKey(value, "value"), count, kind, metrics)};

    if (const std::string_view form = time.text("curve", "linear"); form == "bezier") {
        curve.arrivingTimes = readScalars(findKey(time, "-control"), count, metrics.seconds);
        curve.leavingTimes = readScalars(findKey(time, "+control"), count, metrics.seconds);
    } else if (form != "linear") {
        time.reject("cannot have curve \"", form, '"');
    }

    const std::string_view form = value.text("curve", "linear");
    if (form == "constant") {
        curve.interpolation = Interpolation::Step;
    } else if (form == "bezier") {
        curve.interpolation = Interpolation::Bezier;
        curve.arriving = readValues(findKey(value, "-control"), count, kind, metrics);
        curve.leaving = readValues(findKey(value, "+control"), count, kind, metrics);
    } else if (form == "tcb") {
        const auto scalars = [&](std::string_view name) { return readScalars(findKey(value, name), count); };
        addControls(curve, {scalars("tension"), scalars("continuity"), scalars("bias")});
    } else if (form != "linear") {
        value.reject("cannot have curve \"", form, '"');
    } else if (kind == StepKind::Quaternion) {
        // OpenGEX goes along the chord where `Linear` takes the arc. A continuity of -1 makes straight lines.
        const std::vector<float> zeros(count, 0);
        addControls(curve, {zeros, std::vector<float>(count, -1), zeros});
    }
    return curve;
}

} // namespace sheaf::opengex
