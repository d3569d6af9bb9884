#include "jobs.hpp"

namespace {
using namespace sheaf;

template <class Shown>
std::vector<NodeId> addMany(Scene& scene, int count, const Shown& shown) {
    std::vector<NodeId> nodes(count);
    for (NodeId& node : nodes) node = scene.add(shown);
    return nodes;
}

/// A chain of nodes, whose first one an animation moves.
std::shared_ptr<Model> chainModel(int length) {
    ModelData data{.nodes = {{.stack = 0}}, .stacks = {{.steps = {{StepKind::Translation}}}}};
    data.animations = {{"slide", 0, 1, {{0, ChannelTarget::Step, 0, {.times = {0, 1}, .values = {0, 0, 0, 1, 0, 0}}}}}};
    for (int i = 1; i < length; ++i) data.nodes.push_back({.name = std::to_string(i), .parent = i - 1});
    return std::make_shared<Model>(std::move(data));
}

void addParts(int count, Stopwatch& watch) {
    Scene scene;
    const MeshPart part{newBox()};
    watch.repeat(count, [&](int) { scene.add(part); });
}

void removeLights(int count, Stopwatch& watch) {
    Scene scene;
    const std::vector<NodeId> nodes = addMany(scene, count, Light{});
    watch.repeat(count, [&](int i) { scene.remove(nodes[i]); });
}

void setObjects(int count, Stopwatch& watch) {
    Scene scene;
    const std::vector<NodeId> nodes = addMany(scene, count, MeshPart{newBox()});
    const auto other = std::make_shared<const GeometryObject>(GeometryObject{"other", {{newBox()}}});
    watch.repeat(count, [&](int i) { scene.setObject(scene.objectOf(nodes[i]), other); });
}

void linkIntoChain(int count, Stopwatch& watch) {
    Scene scene;
    const std::vector<NodeId> nodes = addMany(scene, count + 1, Lens{});
    watch.repeat(count, [&](int i) { scene.setParent(nodes[i + 1], nodes[i]); });
}

void askAboutAll(int count, Stopwatch& watch) {
    Scene scene;
    addMany(scene, count, MeshPart{newBox()});
    scene.add(chainModel(count));
    watch.start();
    static_cast<void>(scene.bounds());
    static_cast<void>(scene.dump());
    static_cast<void>(scene.descendants());
    static_cast<void>(scene.tryFind("absent"));
    static_cast<void>(scene.raycast({}));
    watch.stop();
}

void replaceOneModel(int count, Stopwatch& watch) {
    Scene scene;
    const auto next = chainModel(count);
    const NodeId root = scene.add(chainModel(count));
    watch.repeat(1, [&](int) { scene.replaceModel(root, next); });
}

void playAndStop(int count, Stopwatch& watch) {
    Scene scene;
    const std::vector<NodeId> models = addMany(scene, count, chainModel(3));
    watch.repeat(count, [&](int i) { scene.stop(scene.play(models[i])); });
}

void keepFading(int count, Stopwatch& watch) {
    Scene scene;
    const NodeId model = scene.add(chainModel(3));
    watch.repeat(count, [&](int) {
        scene.crossFade(model, 0, 0.3);
        scene.advance(0.25);
    });
}

} // namespace

std::vector<Job> sceneJobs() {
    return {{"Scene::add of parts", 10'000, addParts},
            {"Scene::remove of lights", 5000, removeLights},
            {"Scene::setObject of each", 5000, setObjects},
            {"Scene::setParent into one chain", 5000, linkIntoChain},
            {"Scene::bounds, dump, descendants, find, raycast", 10'000, askAboutAll},
            {"Scene::replaceModel", 10'000, replaceOneModel},
            {"Scene::play and stop", 5000, playAndStop},
            {"Scene::crossFade that overlaps", 1000, keepFading}};
}
