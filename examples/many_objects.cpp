// Ten thousand objects through MeshRenderManager, with no Scene, as your own ECS would: many_objects OUT.png
#include <sheaf/sheaf.hpp>

#include <cmath>
#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: many_objects OUT.png");

    const auto device = sheaf::createHeadlessRenderer();
    sheaf::MeshRenderManager manager(*device);
    const auto material = std::make_shared<sheaf::Material>();
    const auto addPart = [&](sheaf::MeshData shape) {
        return manager.addPart({std::make_shared<sheaf::Mesh>(std::move(shape)), material});
    };
    const sheaf::PartId parts[] = {addPart(sheaf::makeBox(glm::vec3(0.7f))), addPart(sheaf::makeSphere(0.45f, 12)),
                                   addPart(sheaf::makeCone(0.45f, 0.9f, 12))};

    // Retained instances stay until they are removed, and cost nothing to keep.
    for (int x = -50; x < 50; ++x) {
        for (int z = -50; z < 50; ++z) {
            const double height = 2.5 * std::sin(0.25 * std::hypot(x, z));
            const glm::vec3 color = 0.45f + 0.4f * glm::cos(static_cast<float>(height) * 0.6f + glm::vec3(0, 2, 4));
            manager.addInstance(parts[(x + z + 100) % 3], sheaf::Transform::at({x, height, z}), {.tint = {color, 1}});
        }
    }
    // A submitted instance is drawn in the next frame only.
    manager.submit(parts[1], sheaf::Pose{.position = {0, 7, 0}, .scale = glm::vec3(7)});

    const sheaf::PlacedLight sun{.light = {.intensity = 2}, .direction = {1, -1.5f, -0.4f}};
    sheaf::FrameRenderer frames(*device);
    frames.render(manager, {.view = {sheaf::Transform::lookingAt({30, 26, 42}, {0, -2, 0})}, .lights = {&sun, 1}},
                  {.environment = {.intensity = 0.5f}});

    const sheaf::Statistics drawn = device->statistics();
    std::cout << drawn.instances << " instances in " << drawn.drawCalls << " draw calls, shadows included\n";
    sheaf::ResourceManager resources;
    sheaf::addBuiltinLoaders(resources);
    resources.save(frames.readImage(), argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
