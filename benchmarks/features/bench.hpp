#pragma once

#include <sheaf/sheaf.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <random>

using Clock = std::chrono::steady_clock;

struct Bench {
    /// Prints the median of at least 9 frames, and of as many as fit in a second.
    void time(const std::function<void(int frame)>& drawFrame) {
        std::vector<double> times;
        const auto start = Clock::now();
        for (int frame = 0; frame < 12 || Clock::now() - start < std::chrono::seconds(1); ++frame) {
            engine.renderer().resetStatistics();
            const auto before = Clock::now();
            drawFrame(frame);
            engine.renderer().finish();
            if (frame >= warmUpFrames)
                times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - before).count());
        }
        std::ranges::sort(times);
        const sheaf::Statistics last = engine.renderer().statistics();
        std::cout << R"({"feature":")" << name << R"(","count":)" << count << R"(,"frame_ms":)"
                  << times[times.size() / 2] << R"(,"draw_calls":)" << last.drawCalls << R"(,"instances":)"
                  << last.instances << R"(,"triangles":)" << last.triangles << R"(,"worst_ms":)" << times.back()
                  << "}\n";
    }
    /// Calls `change` and then draws the scene.
    void timeScene(const std::function<void(int frame)>& change) {
        time([&](int frame) {
            change(frame);
            engine.render(scene, camera, settings);
        });
    }

    double any() { return std::uniform_real_distribution(-1.0, 1.0)(random); }
    /// Somewhere in view, on the ground.
    sheaf::Transform anyPlace() { return sheaf::Transform::at({40 * any(), 0.5, 25 * any()}); }
    void addBoxes(int boxes) {
        for (int i = 0; i < boxes; ++i) nodes.push_back(scene.add(box, {.transform = anyPlace()}));
    }
    void addGround() { scene.add({std::make_shared<sheaf::Mesh>(sheaf::makePlane({.size = {100, 60}}))}); }

    std::string name;
    int count;
    const char* model;
    sheaf::Engine engine = sheaf::Engine::headless();
    sheaf::Scene scene;
    sheaf::MeshPart part{std::make_shared<sheaf::Mesh>(sheaf::makeBox(glm::vec3(0.4f))),
                         std::make_shared<sheaf::Material>()};
    sheaf::ObjectId box = scene.addObject({"box", {part}});
    sheaf::NodeId sun = scene.add(sheaf::Light{}, {.transform = sheaf::Transform::lookingAt({1, 3, 2}, {0, 0, 0})});
    std::vector<sheaf::NodeId> nodes;
    sheaf::Camera camera = sheaf::Camera::lookingAt({0, 70, 60}, {0, 0, 0});
    sheaf::RenderSettings settings{
        .environment = {.intensity = 0}, .antiAliasing = sheaf::AntiAliasing::None, .shadows = {.enabled = false}};
    std::mt19937 random{1};
    int warmUpFrames = 3;
};

struct Feature {
    void (*run)(Bench&);
    int usualCount;
};
/// By their names. Each of the other files gives those of one topic.
using Features = std::map<std::string, Feature>;
