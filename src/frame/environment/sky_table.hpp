#pragma once

#include "frame/environment/sun.hpp"

#include <sheaf/frame/render_settings.hpp>

namespace sheaf {

/// The radiance of a physical sky without its sun, as sheaf/screen/sky.frag also reads it.
///
/// The sky is the same on both sides of the sun. Columns go by the sine of half the angle around from it, and rows lie
/// closest together at the horizon. Those below the horizon fade into the ground.
class SkyTable {
public:
    static constexpr int columns = 32, groundRows = 15, skyRows = 41, rows = groundRows + skyRows;

    explicit SkyTable(const PhysicalSky& sky);

    /// None once it has set.
    [[nodiscard]] const std::optional<Sun>& sun() const { return sun_; }
    /// The X and Z of the way to the sun, of unit length.
    [[nodiscard]] const glm::vec2& bearing() const { return bearing_; }
    /// From the bottom row up.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    /// Bilinear. `direction` has unit length.
    [[nodiscard]] glm::vec3 sample(const glm::vec3& direction) const;

private:
    [[nodiscard]] std::span<glm::vec4> row(int aboveHorizon) {
        return std::span(texels_).subspan(std::size_t(groundRows + aboveHorizon) * columns, columns);
    }
    /// The sky's mean radiance, and the illuminance that it gives the ground.
    [[nodiscard]] std::pair<glm::vec3, glm::vec3> totals();
    void fillGround(const glm::vec3& radiance);

    std::optional<Sun> sun_;
    glm::vec2 bearing_{1, 0};
    std::vector<glm::vec4> texels_;
};

} // namespace sheaf
