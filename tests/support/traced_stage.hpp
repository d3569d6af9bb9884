#pragma once

#include "support/stage.hpp"

namespace sheaf::test {

/// A few pixels at the best quality.
struct TracedStudio : Studio {
    TracedStudio() {
        settings = plainSettings(24);
        settings.quality = Quality::Best;
        settings.antiAliasing = AntiAliasing::ByQuality;
        settings.refinement.samples = 32;
    }

    /// The same light from every direction.
    void surroundWith(float brightness) {
        settings.environment = {.map = image(1, {{255, 255, 255, 255}}), .intensity = brightness};
    }
    NodeId addBox(const glm::vec3& low, const glm::vec3& high, const std::shared_ptr<Material>& material) {
        return scene.add({mesh(makeBox(high - low)), material}, {.transform = Transform::at((low + high) / 2.f)});
    }
    /// A square that faces `normal`.
    NodeId addSheet(const glm::dvec3& center, const glm::vec3& normal, float side,
                    const std::shared_ptr<Material>& material) {
        return scene.add({mesh(makePlane({.normal = normal, .size = glm::vec2(side)})), material},
                         {.transform = Transform::at(center)});
    }
    /// Six sheets around the origin, which face inwards and are four metres apart.
    void addRoom(const std::shared_ptr<Material>& material) {
        for (int wall = 0; wall < 6; ++wall) {
            glm::vec3 inwards(0);
            inwards[wall / 2] = wall % 2 == 0 ? 1 : -1;
            addSheet(-2.f * inwards, inwards, 4, material);
        }
        camera = Camera::lookingAt({0.3, 0.2, 1.7}, {-0.5, -0.6, 0}, {.fovDegrees = 80});
    }
    NodeId addSun(const glm::vec3& direction) {
        return scene.add(whiteSun().light, {.transform = Transform::lookingAt({0, 0, 0}, direction)});
    }
};

inline std::shared_ptr<Material> metal(const glm::vec3& color = white, double roughness = 0) {
    auto material = std::make_shared<Material>();
    material->set("baseColor", glm::vec4(color, 1)).set("metallic", 1).set("roughness", roughness);
    return material;
}

inline std::shared_ptr<Material> glowing(const glm::vec3& light, const glm::vec3& color = black) {
    auto material = matte(color);
    material->set("emissive", light);
    return material;
}

/// The least, the mean and the greatest linear colour of a picture.
struct ColorRange {
    explicit ColorRange(const Image& picture) {
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const glm::vec3 color = srgbToLinear(glm::vec3(picture.pixel(x, y)));
                least = glm::min(least, color);
                most = glm::max(most, color);
                mean += color / static_cast<float>(picture.width() * picture.height());
            }
        }
    }

    glm::vec3 least{1}, mean{0}, most{0};
};

} // namespace sheaf::test
