#include "frame/environment/sky_table.hpp"

#include "frame/environment/atmosphere.hpp"
#include "frame/lighting/microfacets.hpp"

#include <sheaf/resource/light.hpp>

#include <algorithm>

namespace sheaf {
namespace {

/// In lux. With this, a white floor at noon is a little over white at an exposure of 1.
constexpr float sunInSpace = 4;
constexpr float sunDiameter = glm::radians(Light{}.angularDiameterDegrees);
/// Far more than stars give, so that half floats hold it and automatic exposure can show it.
constexpr glm::vec3 nightSky{0.8e-4f, 1.2e-4f, 2.4e-4f};

/// The sine of the elevation of a row, which need not be whole. Rows count from the horizon.
float riseOfRow(float row) {
    const float place = std::clamp(row / (SkyTable::skyRows - 1), 0.f, 1.f), left = 1 - place * place;
    return 1 - left * left;
}

/// The cosine of the angle around from the sun.
float cosineOfColumn(float column) {
    const float place = std::clamp(column / (SkyTable::columns - 1), 0.f, 1.f);
    return 1 - 2 * place * place;
}

} // namespace

SkyTable::SkyTable(const PhysicalSky& sky) : texels_(std::size_t{rows} * columns) {
    const glm::vec3 toSun = glm::normalize(sky.toSun);
    const float sunRun = std::hypot(toSun.x, toSun.z);
    if (sunRun > 1e-6f) bearing_ = glm::vec2(toSun.x, toSun.z) / sunRun;
    const Atmosphere atmosphere(sky.haze);
    const glm::vec3 sunlight = sunInSpace * atmosphere.sunlight(0, toSun.y);
    if (sunlight.r > 1e-6f) sun_ = {toSun, sunlight, sunDiameter};

    std::array<glm::vec3, skyRows> scatteredShares{};
    for (int y = 0; y < skyRows; ++y) {
        const float rise = riseOfRow(static_cast<float>(y)), run = std::sqrt(1 - rise * rise);
        const Atmosphere::Path path(atmosphere, rise);
        scatteredShares[y] = path.scatteredShare();
        for (int x = 0; x < columns; ++x) {
            const float sunCosine = rise * toSun.y + run * sunRun * cosineOfColumn(static_cast<float>(x));
            row(y)[x] = {sunInSpace * path.scatteredSunlight(toSun.y, sunCosine), 1};
        }
    }

    // Light that is scattered again is taken to be even, and the same at all heights. Its source is the sky so far and
    // the ground. The air returns a share of it each time round, which sums to a geometric series.
    const glm::vec3 onGround = sunlight * std::max(toSun.y, 0.f);
    const auto [firstMean, firstOnGround] = totals();
    const glm::vec3 source = (firstMean + sky.groundColor * (onGround + firstOnGround) / pi) / 2.f;
    const glm::vec3 returned = scatteredShares[skyRows / 2] * (1.f + sky.groundColor) / 2.f;
    const glm::vec3 even = source / (1.f - returned);
    // Thick haze scatters light many times, but mostly onwards, so about as much arrives as through a fifth of it.
    const glm::vec3 arriving = sunInSpace * Atmosphere(sky.haze / 5).sunlight(0, toSun.y) * std::max(toSun.y, 0.f);
    const float overcast = std::max((arriving - onGround - firstOnGround).g, 0.f) / pi;
    for (int y = 0; y < skyRows; ++y)
        for (glm::vec4& texel : row(y)) texel += glm::vec4(even * scatteredShares[y] + overcast + nightSky, 0);

    fillGround(sky.groundColor * (onGround + totals().second) / pi);
}

std::pair<glm::vec3, glm::vec3> SkyTable::totals() {
    std::array<float, columns> widths{};
    for (int x = 0; x < columns; ++x) {
        const auto column = static_cast<float>(x);
        widths[x] = (std::acos(cosineOfColumn(column + 0.5f)) - std::acos(cosineOfColumn(column - 0.5f))) / pi;
    }
    glm::vec3 mean(0), onGround(0);
    for (int y = 0; y < skyRows; ++y) {
        glm::vec3 ring(0);
        for (int x = 0; x < columns; ++x) ring += glm::vec3(row(y)[x]) * widths[x];
        const float low = riseOfRow(static_cast<float>(y) - 0.5f), high = riseOfRow(static_cast<float>(y) + 0.5f);
        mean += ring * (high - low);
        onGround += ring * (pi * (high * high - low * low));
    }
    return {mean, onGround};
}

void SkyTable::fillGround(const glm::vec3& radiance) {
    for (int y = 1; y <= groundRows; ++y) {
        // Land near the horizon is far away, behind the same air.
        const float veil = std::pow(1 - static_cast<float>(y) / groundRows, 3.f);
        for (int x = 0; x < columns; ++x) row(-y)[x] = glm::mix(glm::vec4(radiance, 1), row(0)[x], veil);
    }
}

glm::vec3 SkyTable::sample(const glm::vec3& direction) const {
    const glm::vec2 level(direction.x, direction.z);
    const float cosine = glm::dot(level, bearing_) / std::max(glm::length(level), 1e-9f);
    const float up = std::sqrt(1 - std::sqrt(std::max(1 - std::abs(direction.y), 0.f)));
    const glm::vec2 exact(std::sqrt(std::max(1 - cosine, 0.f) / 2) * (columns - 1),
                          groundRows + std::copysign(up, direction.y) * (skyRows - 1));
    const glm::vec2 place = glm::clamp(exact, glm::vec2(0), glm::vec2(columns, rows) - 1.001f);
    const glm::ivec2 corner(place);
    const glm::vec2 weight = place - glm::vec2(corner);
    const glm::vec4* block = &texels_[corner.y * columns + corner.x];
    return glm::mix(glm::mix(block[0], block[1], weight.x), glm::mix(block[columns], block[columns + 1], weight.x),
                    weight.y);
}

} // namespace sheaf
