#pragma once

#include <sheaf/core/math.hpp>

#include <array>

namespace sheaf {

/// The Earth's air, ozone and haze, as seen from the ground. Lengths are in kilometres. Light is a share of the
/// illuminance that the sun has in space.
class Atmosphere {
public:
    /// 1 is a clear day.
    explicit Atmosphere(float haze);

    /// How much of the sun's light gets to a place. `sunRise` is the sine of the sun's elevation there.
    [[nodiscard]] glm::vec3 sunlight(float height, float sunRise) const;

    /// The way from the ground to space at one elevation, for every direction of the compass.
    class Path {
    public:
        /// `rise` is the sine of the elevation, from 0 to 1.
        Path(const Atmosphere& atmosphere, float rise);

        /// The radiance of sunlight that is scattered once. `sunCosine` is that of the angle from the path to the sun.
        [[nodiscard]] glm::vec3 scatteredSunlight(float sunRise, float sunCosine) const;
        /// The radiance that it scatters of an even light of 1 from all sides.
        [[nodiscard]] const glm::vec3& scatteredShare() const { return scatteredShare_; }

    private:
        struct Step {
            float distance, height;
            /// The share of light that each scatters here and that then gets to the ground.
            glm::vec3 byAir, byHaze;
        };

        const Atmosphere& atmosphere_;
        std::array<Step, 12> steps_{};
        glm::vec3 scatteredShare_{0};
    };

private:
    /// What the haze takes out of a beam in a kilometre, at the ground.
    glm::vec3 hazeExtinction_;
};

} // namespace sheaf
