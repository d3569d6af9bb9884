#include "modelling.hpp"
#include "random.hpp"
#include "scenery.hpp"

#include <sheaf/geometry/processing.hpp>

namespace racing {
namespace {

constexpr std::uint32_t terrainSide = 201;

/// The grid's lines are about 5 m apart at the circuit, and spread out towards the horizon.
float gridLine(std::uint32_t index) {
    const float fromMiddle = 2 * static_cast<float>(index) / (terrainSide - 1) - 1;
    return 500 * fromMiddle + 1900 * std::pow(fromMiddle, 3.f);
}

glm::vec3 groundColor(const glm::vec2& place, float height) {
    constexpr glm::vec3 lush(0.09f, 0.2f, 0.025f), dry(0.3f, 0.33f, 0.05f), woods(0.02f, 0.06f, 0.025f);
    constexpr glm::vec3 rock(0.2f, 0.19f, 0.2f), snow(1.1f);
    const float patches = roughNoise(place / 35.f);
    const float altitude = height + 120 * (patches - 0.5f);
    glm::vec3 color = glm::mix(lush, dry, glm::smoothstep(0.3f, 0.75f, patches));
    color = glm::mix(color, woods, glm::smoothstep(50.f, 100.f, height));
    color = glm::mix(color, rock, glm::smoothstep(170.f, 250.f, altitude));
    return glm::mix(color, snow, glm::smoothstep(305.f, 330.f, altitude));
}

} // namespace

float terrainHeight(const Track& track, const glm::vec2& place) {
    const float fromTrack = glm::distance(place, track.at(track.locate(place).distance).place);
    const float hills = 52 * roughNoise(place / 170.f) * glm::smoothstep(20.f, 170.f, fromTrack);
    // Folding the noise about its middle turns round hills into ridges.
    const float ridges = 1 - std::abs(2 * roughNoise(place / 800.f) - 1);
    const float mountains = 360 * ridges * ridges + 110 * roughNoise(place / 190.f);
    return hills + mountains * glm::smoothstep(450.f, 2100.f, glm::distance(place, Track::center));
}

void addTerrain(sheaf::Scene& scene, const Track& track) {
    sheaf::MeshData mesh;
    for (std::uint32_t row = 0; row < terrainSide; ++row) {
        for (std::uint32_t column = 0; column < terrainSide; ++column) {
            const glm::vec2 place = Track::center + glm::vec2(gridLine(column), gridLine(row));
            const float height = terrainHeight(track, place);
            mesh.positions.push_back(inWorld(place, height));
            mesh.uvs[0].push_back(place);
            mesh.colors.emplace_back(groundColor(place, height), 1);
            if (row == 0 || column == 0) continue;
            const std::uint32_t here = row * terrainSide + column, above = here - terrainSide;
            mesh.indices.insert(mesh.indices.end(), {above - 1, here - 1, here, above - 1, here, above});
        }
    }
    sheaf::generateNormals(mesh, 180);
    scene.add({std::make_shared<sheaf::Mesh>(std::move(mesh)), grainyMaterial(1, 14, 0.4f)},
              {.flags = {.castShadow = false}});
}

} // namespace racing
