#include "jobs.hpp"

namespace {
using namespace sheaf;

/// An engine whose camera sees little of what is added, so that a frame should cost only what has changed.
struct Studio {
    Studio() {
        scene.add({box});
        draw();
    }
    void draw() { draw(scene); }
    void draw(const Scene& shown) {
        engine.render(shown, Camera::lookingAt({0, 0, 3}, {0, 0, 0}),
                      {.width = 4, .height = 4, .shading = Shading::Unlit, .antiAliasing = AntiAliasing::None});
    }
    NodeId addOutOfView(int number, const MeshPart& part) {
        return scene.add(part, {.transform = Transform::at({2 * (number % 100), 0, 100 + number / 50})});
    }
    /// Each with a material and an image of its own.
    std::vector<std::shared_ptr<Image>> addTextured(int count) {
        std::vector<std::shared_ptr<Image>> images;
        for (int i = 0; i < count; ++i) {
            const auto material = std::make_shared<Material>();
            material->setTexture("baseColorMap", {images.emplace_back(newImage(2))});
            addOutOfView(i, {box, material});
        }
        engine.settle(scene);
        return images;
    }

    Engine engine = Engine::headless();
    Scene scene;
    std::shared_ptr<Mesh> box = newBox();
};

void addOnePartEachFrame(int count, Stopwatch& watch) {
    Studio studio;
    watch.repeat(count, [&](int i) {
        studio.addOutOfView(i, {newBox()});
        studio.draw();
    });
}

void removeOnePartEachFrame(int count, Stopwatch& watch) {
    Studio studio;
    std::vector<NodeId> nodes(count);
    for (int i = 0; i < count; ++i) nodes[i] = studio.addOutOfView(i, {newBox()});
    studio.engine.settle(studio.scene);
    watch.repeat(count, [&](int i) {
        studio.scene.remove(nodes[i]);
        studio.draw();
    });
}

void reshapeOneMeshEachFrame(int count, Stopwatch& watch) {
    Studio studio;
    for (int i = 0; i < count; ++i) studio.addOutOfView(i, {studio.box});
    const auto changing = newBox();
    studio.scene.add({changing});
    studio.engine.settle(studio.scene);
    watch.repeat(count, [&](int i) {
        changing->setData(makeBox(glm::vec3(i % 2 == 0 ? 2 : 1)));
        studio.draw();
    });
}

void resizeAllImages(int count, Stopwatch& watch) {
    Studio studio;
    for (const auto& image : studio.addTextured(count)) image->assign(*newImage(4));
    watch.repeat(1, [&](int) { studio.draw(); });
}

void resizeOneImageEachFrame(int count, Stopwatch& watch) {
    Studio studio;
    const auto images = studio.addTextured(count);
    watch.repeat(count, [&](int i) {
        images[i]->assign(*newImage(4));
        studio.draw();
    });
}

void renderToEachImage(int count, Stopwatch& watch) {
    Studio studio;
    const auto images = studio.addTextured(count);
    const Scene empty;
    watch.repeat(count, [&](int i) { studio.engine.renderToTexture(empty, {}, images[i]); });
}

void drawEachScene(int count, Stopwatch& watch) {
    Studio studio;
    std::vector<Scene> scenes(count);
    for (Scene& scene : scenes) scene.add({studio.box});
    watch.repeat(2 * count, [&](int i) { studio.draw(scenes[i % count]); });
}

void overrideEachMaterial(int count, Stopwatch& watch) {
    Studio studio;
    const ObjectId shared = studio.scene.addObject(GeometryObject{"box", {{studio.box}}});
    for (int i = 0; i < count; ++i)
        studio.scene.setStyle(studio.scene.add(shared, {.transform = Transform::at({0, 0, 100 + i})}),
                              {.material = std::make_shared<Material>()});
    watch.repeat(1, [&](int) { studio.draw(); });
}

void removeEachPart(int count, Stopwatch& watch) {
    const auto device = createHeadlessRenderer();
    MeshRenderManager manager(*device);
    const auto box = newBox();
    std::vector<PartId> parts(count);
    for (PartId& part : parts) manager.addInstance(part = manager.addPart({box}), {});
    watch.repeat(count, [&](int i) { manager.removePart(parts[i]); });
}

void removeEachBentInstance(int count, Stopwatch& watch) {
    const auto device = createHeadlessRenderer();
    MeshRenderManager manager(*device);
    const PartId part = manager.addPart({newBox()});
    const DeformationId shared = manager.addDeformation();
    std::vector<InstanceId> instances(count);
    for (InstanceId& instance : instances) instance = manager.addInstance(part, {}, {.deformation = shared});
    watch.repeat(count, [&](int i) { manager.removeInstance(instances[i]); });
}

} // namespace

std::vector<Job> drawingJobs() {
    return {{"frames that each add a part", 2000, addOnePartEachFrame},
            {"frames that each remove a part", 2000, removeOnePartEachFrame},
            {"frames that each reshape one mesh of many", 2000, reshapeOneMeshEachFrame},
            {"a frame after resizing every image", 500, resizeAllImages},
            {"frames that each resize an image", 500, resizeOneImageEachFrame},
            {"Engine::renderToTexture of each image", 1000, renderToEachImage},
            {"Engine::render of each scene", 1000, drawEachScene},
            {"a frame after overriding every material", 2000, overrideEachMaterial},
            {"MeshRenderManager::removePart of each", 5000, removeEachPart},
            {"removeInstance of each that shares a deformation", 10'000, removeEachBentInstance}};
}
