#pragma once

#include "support/rendering.hpp"

#include <sheaf/sheaf.hpp>

namespace sheaf::test {

/// A manager and what it takes to see it, with no `Scene`.
struct Stage {
    /// Counts the device's statistics from the start of this frame.
    Image draw() {
        device->resetStatistics();
        frames.render(manager, {camera, lights}, settings);
        return frames.readImage();
    }
    InstanceId add(const MeshPart& part, const Transform& world = {}, const InstanceOptions& options = {}) {
        return manager.addInstance(manager.addPart(part), world, options);
    }
    /// The colour that a square of `material` has when it fills the picture.
    glm::vec3 colorOf(const std::shared_ptr<Material>& material, double x = 0, double y = 0) {
        const PartId part = manager.addPart({square(2), material});
        manager.submit(part, {});
        const glm::vec3 color = colorAt(draw(), x, y);
        manager.removePart(part);
        return color;
    }

    std::unique_ptr<IRenderer> device = makeRenderer();
    MeshRenderManager manager{*device};
    FrameRenderer frames{*device};
    Camera camera = flatCamera();
    RenderSettings settings = plainSettings();
    std::vector<PlacedLight> lights;
};

/// The same through `Engine` and `Scene`.
struct Studio {
    Image draw() {
        engine.renderer().resetStatistics();
        return engine.renderImage(scene, camera, settings);
    }

    Engine engine = makeEngine();
    Scene scene;
    Camera camera = flatCamera();
    RenderSettings settings = plainSettings();
};

/// Shines along `direction`, and makes a white matte surface that faces it white.
inline PlacedLight whiteSun(const glm::vec3& direction = {0, 0, -1}) {
    return {.light = {.intensity = 3.14159265f}, .direction = direction};
}

inline std::shared_ptr<Mesh> mesh(MeshData data) {
    return std::make_shared<Mesh>(std::move(data));
}

inline Transform at(double x, double y, double z = 0) {
    return Transform::at({x, y, z});
}

} // namespace sheaf::test
