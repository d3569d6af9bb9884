// Draws a benchmark scene through the public Scene API. The workload is the one in compare/peers/workload.hpp.
#include <sheaf/sheaf.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <span>

namespace {

constexpr int warmUpFrames = 5;

struct MovingPart {
    sheaf::NodeId node;
    int number;
    glm::dvec3 home;
};

std::vector<MovingPart> findMovingParts(const sheaf::Scene& scene, int moveEvery) {
    std::vector<MovingPart> moving;
    int number = 0;
    for (const sheaf::NodeId node : scene.descendants()) {
        if (scene.kind(node) != sheaf::NodeKind::Geometry) continue;
        if (moveEvery > 0 && number % moveEvery == 0 && scene.name(node).starts_with("part"))
            moving.push_back({node, number, scene.transform(node).translation});
        ++number;
    }
    return moving;
}

sheaf::Camera cameraAt(sheaf::Camera camera, int frame) {
    const glm::quat turn = glm::angleAxis(glm::radians(static_cast<float>(frame)), glm::vec3(0, 1, 0));
    camera.transform.basis = glm::mat3_cast(turn) * camera.transform.basis;
    camera.transform.translation.z -= 0.25 * frame;
    return camera;
}

void savePpm(const sheaf::Image& image, const char* path) {
    std::ofstream out(path, std::ios::binary);
    out << "P6 " << image.width() << ' ' << image.height() << " 255\n";
    for (std::size_t i = 0; i < image.pixels().size(); i += 4)
        out.write(reinterpret_cast<const char*>(&image.pixels()[i]), 3);
}

void run(std::span<char*> arguments) {
    const int frames = std::max(1, std::stoi(arguments[2]));
    auto engine = sheaf::Engine::headless();
    sheaf::Scene scene;
    scene.add(engine.resources().load<sheaf::Model>(arguments[1]));
    const std::vector<MovingPart> moving = findMovingParts(scene, std::stoi(arguments[3]));
    const sheaf::Camera camera = scene.camera(scene.find("camera"));
    sheaf::RenderSettings settings{.environment = {.intensity = 0},
                                   .background = sheaf::Background::solid(glm::vec3(0)),
                                   .toneMapping = sheaf::ToneMapping::None,
                                   .antiAliasing = sheaf::AntiAliasing::None,
                                   .shadows = {.enabled = false}};
    if (std::getenv("BENCH_FULL_DETAIL"))
        settings.detailError = 0;
    else
        engine.settle(scene);

    std::vector<double> times;
    std::clock_t cpuStart = 0;
    for (int frame = 0; frame < warmUpFrames + frames; ++frame) {
        if (frame == warmUpFrames) cpuStart = std::clock();
        engine.renderer().resetStatistics();
        const auto start = std::chrono::steady_clock::now();
        for (const MovingPart& part : moving)
            scene.setPosition(part.node, part.home + glm::dvec3(0, 0.05 * ((frame + part.number) % 16), 0));
        engine.render(scene, cameraAt(camera, frame), settings);
        engine.renderer().finish();
        const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
        if (frame >= warmUpFrames) times.push_back(spent.count());
    }
    const double cpu = 1000.0 * static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC / frames;

    std::ranges::sort(times);
    const sheaf::Statistics last = engine.renderer().statistics();
    std::printf(R"({"engine":"sheaf","frame_ms":%.4f,"worst_ms":%.3f,"cpu_ms":%.3f,)"
                R"("instances":%s,"triangles":%s,"draw_calls":%s})"
                "\n",
                times[times.size() / 2], times.back(), cpu, std::to_string(last.instances).c_str(),
                std::to_string(last.triangles).c_str(), std::to_string(last.drawCalls).c_str());
    if (arguments.size() > 4) savePpm(engine.readImage(), arguments[4]);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 4) {
        std::fprintf(stderr, "usage: %s SCENE.glb FRAMES MOVE_EVERY [LAST_FRAME.ppm]\n", argv[0]);
        return 2;
    }
    run({argv, static_cast<std::size_t>(argc)});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
