#include "loaders/fbx/animation/sampling.hpp"

#include "loaders/common/mesh_repair.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::fbx {
namespace {

/// Keys closer than this were baked, one to a frame. What their curves do in between was never seen, and may be a
/// flip of Euler angles.
constexpr double longestFrame = 1.0 / 20;
constexpr double shortestSpan = 1.0 / 240;
constexpr int mostHalvings = 14;

struct Sample {
    float time;
    glm::dvec4 value;
};

class Sampler {
public:
    Sampler(const Motion& motion, ExpansionBudget& budget) : motion_(motion), budget_(budget) {}

    std::optional<Curve> sample(std::span<const float> corners) && {
        budget_.spend(corners.size(), sizeof(Sample));
        std::vector<Sample> keys;
        keys.reserve(corners.size());
        for (const float time : corners) keys.push_back({time, valueAt(time)});

        double range = 0;
        for (const Sample& key : keys) range = std::max(range, distance(key.value, keys[0].value));
        // Keys are floats, so less than this is their rounding.
        const double noise = 1e-6 * glm::length(keys[0].value) + 1e-9;
        tolerance_ = isRotation() ? glm::radians(0.1) / 2 : std::max(1e-3 * range, 10 * noise);

        add(keys[0]);
        for (std::size_t i = 1; i < keys.size(); ++i) {
            if (keys[i].time - keys[i - 1].time > longestFrame) refine(keys[i - 1], keys[i], 0);
            add(keys[i]);
        }
        if (farthest_ > noise) return std::move(curve_);
        if (distance(keys[0].value, motion_.rest) <= noise) return {};
        curve_.times.resize(1);
        curve_.values.resize(motion_.width);
        return std::move(curve_);
    }

private:
    [[nodiscard]] bool isRotation() const { return motion_.width == 4; }

    [[nodiscard]] glm::dvec4 valueAt(double time) const {
        const glm::dvec4 value = motion_.valueAt(time);
        return allFinite(glm::vec4(value)) ? value : motion_.rest;
    }
    /// A quaternion and its negative are the same rotation.
    [[nodiscard]] double distance(const glm::dvec4& a, const glm::dvec4& b) const {
        return glm::distance(a, isRotation() && glm::dot(a, b) < 0 ? -b : b);
    }
    /// As a player does it.
    [[nodiscard]] glm::dvec4 interpolate(const glm::dvec4& a, const glm::dvec4& b, double share) const {
        if (!isRotation()) return glm::mix(a, b, share);
        return numbersOf(glm::slerp(glm::dquat(a.w, glm::dvec3(a)), glm::dquat(b.w, glm::dvec3(b)), share));
    }

    void add(const Sample& key) {
        if (curve_.times.empty()) first_ = key.value;
        farthest_ = std::max(farthest_, distance(key.value, first_));
        curve_.times.push_back(key.time);
        for (int i = 0; i < motion_.width; ++i) curve_.values.push_back(static_cast<float>(key.value[i]));
    }

    /// Adds the keys that are needed between two.
    void refine(const Sample& from, const Sample& to, int halvings) {
        const double span = double{to.time} - from.time;
        const auto middleTime = static_cast<float>(from.time + span / 2);
        if (span < 2 * shortestSpan || halvings == mostHalvings || middleTime <= from.time || middleTime >= to.time)
            return;
        // Uneven shares, so that whole turns of a wheel cannot pass for standing still.
        const auto fitsAt = [&](double share) {
            return distance(valueAt(from.time + share * span), interpolate(from.value, to.value, share)) <= tolerance_;
        };
        if (fitsAt(0.5) && fitsAt(0.2113) && fitsAt(0.7927)) return;

        budget_.spend(1, 4 * sizeof(Sample));
        const Sample middle{middleTime, valueAt(middleTime)};
        refine(from, middle, halvings + 1);
        add(middle);
        refine(middle, to, halvings + 1);
    }

    const Motion& motion_;
    ExpansionBudget& budget_;
    Curve curve_;
    glm::dvec4 first_{0};
    double farthest_ = 0; ///< Of any key from the first.
    double tolerance_ = 0;
};

} // namespace

std::optional<Curve> sample(const Motion& motion, std::span<const float> corners, ExpansionBudget& budget) {
    return Sampler(motion, budget).sample(corners);
}

} // namespace sheaf::fbx
