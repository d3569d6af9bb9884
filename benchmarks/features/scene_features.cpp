#include "bench.hpp"

namespace {

void crowd(Bench& bench) {
    if (!bench.model) throw std::invalid_argument("crowd needs an animated MODEL");
    const auto model = bench.engine.resources().load<sheaf::Model>(bench.model);
    const sheaf::NodeId sample = bench.scene.add(model);
    const auto scale = static_cast<float>(3 / glm::length(bench.scene.bounds().size()));
    bench.scene.remove(sample);
    for (int i = 0; i < bench.count; ++i) {
        const sheaf::Pose pose{.position = bench.anyPlace().translation, .scale = glm::vec3(scale)};
        bench.scene.play(bench.scene.add(model, {.transform = pose}),
                         i % static_cast<int>(model->data().animations.size()), {.time = 9 * bench.any()});
    }
    bench.timeScene([&](int) { bench.scene.advance(1.0 / 60); });
}

/// Under the studio's light alone, as compare/peers/filament_model.cpp draws it.
void oneModel(Bench& bench) {
    if (!bench.model) throw std::invalid_argument("model needs a MODEL");
    bench.scene.remove(bench.sun);
    bench.scene.add(bench.engine.resources().load<sheaf::Model>(bench.model));
    const sheaf::Bounds box = bench.scene.bounds();
    bench.camera =
        sheaf::Camera::lookingAt(box.center() + glm::length(box.size()) * glm::dvec3(0.6, 0.5, 1), box.center());
    bench.settings.environment = {};
    bench.settings.toneMapping = sheaf::ToneMapping::None;
    bench.settings.detailError = 0;
    bench.timeScene([](int) {});
}

/// Turns on the spot among the hills of one mesh, while its clusters are made and afterwards.
void landscape(Bench& bench) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(bench.count / 2));
    sheaf::MeshData hills;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const glm::vec2 place = glm::vec2(column, row) * (400.f / static_cast<float>(side)) - 200.f;
            const std::uint32_t at = row * (side + 1) + column, next = at + side + 1;
            hills.positions.emplace_back(place.x, 3 * std::sin(place.x / 7) * std::sin(place.y / 9), place.y);
            if (row < side && column < side)
                hills.indices.insert(hills.indices.end(), {at, next, at + 1, at + 1, next, next + 1});
        }
    }
    sheaf::generateNormals(hills);
    sheaf::MeshRenderManager parts(bench.engine.renderer());
    sheaf::FrameRenderer frames(bench.engine.renderer());
    parts.addInstance(parts.addPart({std::make_shared<sheaf::Mesh>(std::move(hills))}), {});
    const std::vector<sheaf::PlacedLight> sun = bench.scene.lights();
    bench.settings.detailError = 0;
    bench.warmUpFrames = 1;
    const auto turn = [&](int frame) {
        const glm::dvec3 ahead(20 * std::sin(frame / 9.0), 2, 20 * std::cos(frame / 9.0));
        frames.render(parts, {sheaf::Camera::lookingAt({0, 6, 0}, ahead), sun}, bench.settings);
    };
    while (!parts.isSettled()) bench.time(turn);
    bench.time(turn);
}

void lights(Bench& bench) {
    bench.addGround();
    for (int i = 0; i < bench.count; ++i)
        bench.scene.add(sheaf::Light{.type = sheaf::LightType::Point, .range = 3}, {.transform = bench.anyPlace()});
    bench.timeScene([](int) {});
}

void shadows(Bench& bench) {
    bench.addGround();
    bench.addBoxes(bench.count);
    bench.settings.shadows = {};
    bench.timeScene([&](int) { bench.scene.setTransform(bench.nodes[0], bench.anyPlace()); });
}

void blended(Bench& bench) {
    bench.part.material->set("baseColor", glm::vec4(1, 1, 1, 0.5)).setAlphaMode(sheaf::AlphaMode::Blend);
    bench.addBoxes(bench.count);
    bench.timeScene([&](int) { bench.camera.transform.translation.x = bench.any(); });
}

void textured(Bench& bench) {
    for (int i = 0; i < bench.count; ++i) {
        const auto material = std::make_shared<sheaf::Material>();
        material->setTexture("baseColorMap",
                             {std::make_shared<sheaf::Image>(sheaf::ImageFormat{64, 64},
                                                             std::vector(64 * 64 * 4, static_cast<std::byte>(i)))});
        bench.scene.add({bench.part.mesh, material}, {.transform = bench.anyPlace()});
    }
    bench.timeScene([](int) {});
}

/// Chains of 100 nodes, all of which move every frame.
void hierarchy(Bench& bench) {
    for (int i = 0; i < bench.count; ++i)
        bench.nodes.push_back(
            bench.scene.add(bench.box, {.parent = i % 100 == 0 ? sheaf::NodeId() : bench.nodes.back()}));
    bench.timeScene([&](int frame) {
        for (const sheaf::NodeId node : bench.nodes) bench.scene.setPosition(node, {0.2, 0.001 * (frame % 9), 0});
    });
}

/// Every node is removed and added anew every frame.
void churn(Bench& bench) {
    bench.timeScene([&](int) {
        for (const sheaf::NodeId node : bench.nodes) bench.scene.remove(node);
        bench.nodes.clear();
        bench.addBoxes(bench.count);
    });
}

/// Through `MeshRenderManager` alone, with every instance moved, or submitted anew.
void manager(Bench& bench) {
    sheaf::MeshRenderManager parts(bench.engine.renderer());
    sheaf::FrameRenderer frames(bench.engine.renderer());
    const sheaf::PartId part = parts.addPart(bench.part);
    std::vector<std::pair<sheaf::Transform, sheaf::InstanceId>> instances(bench.count);
    for (auto& [place, id] : instances) {
        place = bench.anyPlace();
        if (bench.name == "retained") id = parts.addInstance(part, place);
    }
    const std::vector<sheaf::PlacedLight> sun = bench.scene.lights();
    bench.time([&](int) {
        for (const auto& [place, id] : instances) id ? parts.setTransform(id, place) : parts.submit(part, place);
        frames.render(parts, {bench.camera, sun}, bench.settings);
    });
}

/// A still world that grows with the count, of which about the same number of instances is in view.
void world(Bench& bench) {
    sheaf::MeshRenderManager parts(bench.engine.renderer());
    sheaf::FrameRenderer frames(bench.engine.renderer());
    const sheaf::PartId part = parts.addPart(bench.part);
    const double side = 2 * std::sqrt(bench.count);
    for (int i = 0; i < bench.count; ++i)
        parts.addInstance(part, sheaf::Transform::at({side * bench.any(), 0, side * bench.any()}));
    parts.settle();
    bench.time([&](int) { frames.render(parts, {bench.camera}, bench.settings); });
}

void capture(Bench& bench) {
    bench.addGround();
    bench.addBoxes(bench.count);
    if (bench.name == "data") bench.settings.outputs = {.depth = true, .normals = true, .ids = true};
    bench.time([&](int) { static_cast<void>(bench.engine.capture(bench.scene, bench.camera, bench.settings)); });
}

void pick(Bench& bench) {
    bench.addBoxes(bench.count);
    bench.time([&](int frame) {
        const glm::ivec2 pixel(frame * 37 % 1280, 360);
        static_cast<void>(bench.name == "pick" ? bench.engine.pick(bench.scene, bench.camera, pixel)
                                               : bench.scene.raycast(bench.camera.ray(pixel, {1280, 720})));
    });
}

/// Prepares an environment for each frame: an image `count` pixels wide, or the studio for 0.
void environment(Bench& bench) {
    bench.addGround();
    const auto image = [](int width) {
        std::vector<float> light(std::size_t(width) * width / 2);
        for (std::size_t i = 0; i < light.size(); ++i) light[i] = static_cast<float>(i % 97);
        return std::make_shared<sheaf::Image>(sheaf::ImageFormat{width, width / 2, 1, sheaf::ChannelType::Float32},
                                              std::as_bytes(std::span(light)));
    };
    bench.settings = {.width = 8, .height = 8, .shadows = {.enabled = false}};
    if (bench.count > 0) return bench.timeScene([&](int) { bench.settings.environment.map = image(bench.count); });
    sheaf::MeshRenderManager parts(bench.engine.renderer());
    parts.addInstance(parts.addPart(bench.part), {});
    bench.time(
        [&](int) { sheaf::FrameRenderer(bench.engine.renderer()).render(parts, {bench.camera}, bench.settings); });
}

/// A still main view with shadows and an image's light, then a mini-map without shadows, and an unlit overlay.
void views(Bench& bench) {
    bench.addGround();
    bench.addBoxes(bench.count);
    const std::vector<float> light(std::size_t{1024} * 512, 1);
    bench.settings.shadows = {};
    bench.settings.environment = {
        .map = std::make_shared<sheaf::Image>(sheaf::ImageFormat{1024, 512, 1, sheaf::ChannelType::Float32},
                                              std::as_bytes(std::span(light)))};
    const auto map = std::make_shared<sheaf::Image>(sheaf::ImageFormat{256, 256},
                                                    std::vector<std::byte>(std::size_t{4} * 256 * 256));
    sheaf::RenderSettings mapSettings = bench.settings;
    mapSettings.shadows.enabled = false;
    sheaf::Scene overlay;
    overlay.add({bench.part.mesh, std::make_shared<sheaf::Material>(sheaf::Effect::unlit())});
    bench.time([&](int) {
        bench.engine.render(bench.scene, bench.camera, bench.settings);
        bench.engine.renderToTexture(bench.scene, sheaf::Camera::lookingAt({0, 120, 1}, {0, 0, 0}), map, mapSettings);
        bench.engine.render(
            overlay, bench.camera,
            {.background = sheaf::Background::transparent(), .antiAliasing = sheaf::AntiAliasing::None});
    });
}

/// Multisampled, with the setting that the bench is named for.
void setting(Bench& bench) {
    bench.addGround();
    bench.addBoxes(bench.count);
    bench.settings = {.shadows = {.enabled = false}};
    if (bench.name == "bloom") bench.settings.bloom = 0.05f;
    if (bench.name == "blur") bench.settings.motionBlur = 0.5f;
    if (bench.name == "occlusion") bench.settings.ambientOcclusion.strength = 1;
    if (bench.name == "glass") bench.part.material->set("transmission", 1);
    bench.timeScene([&](int) { bench.camera.transform.translation.x = bench.any(); });
}

/// A game's frame at `Quality::High` and 1920x1080: matte and shiny things in the sun, and a camera that moves.
void high(Bench& bench) {
    bench.addGround();
    bench.addBoxes(bench.count / 2);
    const auto metal = std::make_shared<sheaf::Material>();
    metal->set("metallic", 1).set("roughness", 0.2);
    const auto ball =
        bench.scene.addObject({"ball", {{std::make_shared<sheaf::Mesh>(sheaf::makeSphere(0.5f)), metal}}});
    for (int i = 0; i < bench.count / 2; ++i) bench.scene.add(ball, {.transform = bench.anyPlace()});
    bench.settings = {.width = 1920, .height = 1080, .quality = sheaf::Quality::High};
    bench.timeScene(
        [&](int frame) { bench.camera = sheaf::Camera::lookingAt({std::sin(0.05 * frame), 8, 24}, {0, 0, 8}); });
}

/// Every node gets another tint every frame.
void restyle(Bench& bench) {
    bench.addBoxes(bench.count);
    bench.timeScene([&](int frame) {
        for (const sheaf::NodeId node : bench.nodes) bench.scene.setTint(node, {1, 0.1 * (frame % 9), 1, 1});
    });
}

} // namespace

Features sceneFeatures() {
    return {{"crowd", {crowd, 1000}},
            {"world", {world, 1'000'000}},
            {"model", {oneModel, 1}},
            {"lights", {lights, 1000}},
            {"shadows", {shadows, 10'000}},
            {"blended", {blended, 10'000}},
            {"textured", {textured, 1000}},
            {"hierarchy", {hierarchy, 10'000}},
            {"churn", {churn, 10'000}},
            {"retained", {manager, 10'000}},
            {"submitted", {manager, 10'000}},
            {"readback", {capture, 1000}},
            {"data", {capture, 1000}},
            {"pick", {pick, 10'000}},
            {"raycast", {pick, 10'000}},
            {"environment", {environment, 1024}},
            {"studio", {environment, 0}},
            {"landscape", {landscape, 2'000'000}},
            {"views", {views, 1000}},
            {"restyle", {restyle, 10'000}},
            {"bloom", {setting, 1000}},
            {"blur", {setting, 1000}},
            {"occlusion", {setting, 1000}},
            {"glass", {setting, 1000}},
            {"high", {high, 1000}}};
}
