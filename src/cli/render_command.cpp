#include "commands.hpp"

#include <sheaf/sheaf.hpp>

#include <algorithm>
#include <future>

namespace sheaf::cli {
namespace {

glm::dvec3 toVector(const std::array<double, 3>& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

NodeId findNode(const Scene& scene, const std::string& name, std::optional<NodeKind> kind = {}) {
    for (const NodeId node : scene.descendants())
        if (scene.name(node) == name && (!kind || scene.kind(node) == kind)) return node;
    throw Error(ErrorCode::NotFound, "the model has no " + std::string(kind ? "camera" : "node") + " \"" + name +
                                         "\"; sheaf info lists them");
}

Camera placeCamera(const Scene& scene, const RenderRequest& request) {
    const CameraRequest& wanted = request.camera;
    if (wanted.name) return scene.camera(findNode(scene, *wanted.name, NodeKind::Camera));

    Framing framing{.aspect = static_cast<double>(request.settings.width) / request.settings.height};
    framing.lens.fovDegrees = wanted.fovDegrees;
    if (wanted.orthographic) framing.lens.projection = Projection::Orthographic;
    if (wanted.orbit) {
        framing.azimuthDegrees = wanted.orbit->front();
        framing.elevationDegrees = wanted.orbit->back();
    }
    const Bounds bounds = scene.bounds();
    const Camera framed = Camera::framing(bounds, framing);
    if (!wanted.eye) return framed;
    return Camera::lookingAt(toVector(*wanted.eye), wanted.target ? toVector(*wanted.target) : bounds.center(),
                             framed.lens);
}

void addModel(Scene& scene, ResourceManager& resources, const RenderRequest& request) {
    const LoadOptions& options = request.model.options;
    const auto model = resources.load<Model>(toPath(request.model.path), options);
    const std::vector<std::string>& variants = model->data().variants;
    if (!request.variant.empty() && std::ranges::find(variants, request.variant) == variants.end())
        throw Error(ErrorCode::NotFound, request.model.path + ": there is no variant \"" + request.variant +
                                             "\"; sheaf info --json lists them");

    NodeStyle style{.variant = request.variant};
    if (!request.material.empty()) style.material = resources.load<Material>(toPath(request.material), options);
    scene.setStyle(scene.add(model), style);
    for (const std::string& name : request.outlined) {
        const NodeId node = findNode(scene, name);
        NodeStyle outlined = scene.style(node);
        outlined.outlined = true;
        scene.setStyle(node, outlined);
    }
}

void addSunAndGround(Scene& scene, const RenderRequest& request) {
    const auto castsShadow = [](const PlacedLight& placed) { return placed.light.castShadow; };
    // A ground with no light to cast on it would show nothing.
    if (request.sun || (request.ground && std::ranges::none_of(scene.lights(), castsShadow))) {
        const auto [azimuth, elevation] = request.sun.value_or(std::array{-30.0, 62.0});
        scene.add(Light{.intensity = request.sun ? 3.f : 0.6f},
                  {.transform = Camera::framing({}, {azimuth, elevation}).transform});
    }
    if (request.ground) {
        const Bounds bounds = scene.bounds();
        scene.add(makeShadowCatcher(bounds), {.transform = shadowCatcherPlace(bounds)});
    }
}

} // namespace

void render(const RenderRequest& request) {
    ResourceManager resources = request.model.makeResources();
    RenderSettings settings = request.settings;
    Scene scene;
    // The files load while the driver starts.
    auto loading = std::async(std::launch::async, [&] {
        addModel(scene, resources, request);
        if (!request.environment.empty()) settings.environment.map = resources.load<Image>(toPath(request.environment));
        for (const std::string& file : request.passes)
            settings.passes.push_back({resources.load<Shader>(toPath(file))});
    });
    Engine engine = Engine::headless({.device = {.device = request.device}});
    loading.get();

    const Camera camera = placeCamera(scene, request);
    addSunAndGround(scene, request);
    resources.save(engine.renderImage(scene, camera, settings), toPath(request.output));
}

} // namespace sheaf::cli
