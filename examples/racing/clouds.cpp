// A cloud is a heap of large particles that never move.
#include "modelling.hpp"
#include "random.hpp"
#include "scenery.hpp"

#include <sheaf/resource/particles.hpp>

namespace racing {

void addClouds(sheaf::Scene& scene) {
    constexpr glm::vec3 underside(0.5f, 0.54f, 0.64f), sunlitTop(1.25f, 1.15f, 1);
    Random random;
    std::vector<sheaf::Particle> puffs;
    for (int cloud = 0; cloud < 26; ++cloud) {
        const glm::vec3 direction = turned(2.4f * static_cast<float>(cloud), yAxis).basis * zAxis;
        const glm::vec3 base = random.between(2200, 4200) * direction + 800.f * yAxis;
        for (int puff = 0; puff < 60; ++puff) {
            const glm::vec3 spread = random.inCube();
            const float height = std::abs(spread.y) * (1 - glm::length(glm::vec2(spread.x, spread.z)) / 1.5f);
            puffs.push_back({.position = base + glm::vec3(260 * spread.x, 150 * height, 260 * spread.z),
                             .size = random.between(110, 220),
                             .color = {glm::mix(underside, sunlitTop, std::sqrt(height)), 0.7f}});
        }
    }
    const auto clouds = std::make_shared<sheaf::Particles>(sheaf::ParticleStyle{.lighting = sheaf::Lighting::Unlit});
    clouds->set(puffs);
    scene.add(clouds);
}

} // namespace racing
