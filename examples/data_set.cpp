// Training data: random scenes through a calibrated camera, each as colour, 16-bit depth in millimetres and a line of
// boxes. The next scene is drawn while the last is read back: data_set FOLDER
#include <sheaf/sheaf.hpp>

#include <glm/gtc/quaternion.hpp>

#include <fstream>
#include <iostream>
#include <random>

namespace {

constexpr std::array classNames{"background", "box", "ball", "cone"};

/// Each object's label is its class, plus 16 times a number that tells it from the others.
void scatter(sheaf::Scene& scene, sheaf::NodeId parent, std::span<const sheaf::ObjectId> shapes, std::mt19937& random) {
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (std::uint32_t i = 0; i < 9; ++i) {
        const auto shape = static_cast<std::uint32_t>(random() % shapes.size());
        const glm::dvec2 cell(i % 3, static_cast<std::uint32_t>(i / 3));
        const sheaf::Pose pose{{0.3 * (cell.x - 1) + between(-0.05f, 0.05f), 0.08, 0.3 * (cell.y - 1)},
                               glm::quat(glm::vec3(0, between(0, 6), 0))};
        scene.setStyle(
            scene.add(shapes[shape], {.parent = parent, .transform = pose}),
            {.tint = {between(0, 0.8f), between(0, 0.8f), between(0, 0.8f), 1}, .label = 16 * i + shape + 1});
    }
}

void save(const sheaf::Capture& capture, const std::filesystem::path& stem, sheaf::ResourceManager& resources) {
    resources.save(*capture.color, stem.string() + ".png");

    std::vector<std::uint16_t> millimetres(capture.depth.size());
    std::ranges::transform(capture.depth, millimetres.begin(),
                           [](float depth) { return static_cast<std::uint16_t>(std::lround(1000 * depth)); });
    resources.save(sheaf::Image({capture.width, capture.height, 1, sheaf::ChannelType::UInt16},
                                std::as_bytes(std::span(millimetres))),
                   stem.string() + "-depth.png");

    std::ofstream boxes(stem.string() + ".txt");
    for (const auto& [label, pixels, min, max] : sheaf::findRegions(capture.labels, capture.width))
        boxes << classNames[label % 16] << ' ' << min.x << ' ' << min.y << ' ' << max.x << ' ' << max.y << '\n';
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: data_set FOLDER");
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);

    sheaf::Scene scene;
    const auto shape = [&](sheaf::MeshData data) {
        return scene.addObject({"", {{std::make_shared<sheaf::Mesh>(std::move(data))}}});
    };
    const std::array shapes{shape(sheaf::makeBox(glm::vec3(0.16f))), shape(sheaf::makeSphere(0.08f)),
                            shape(sheaf::makeCone(0.08f, 0.16f))};
    scene.add(shape(sheaf::makePlane({.size = {8, 8}})));
    scene.add(sheaf::Light{.intensity = 1}, {.transform = sheaf::Transform::lookingAt({1, 3, 1}, {0, 0, 0})});

    const sheaf::Intrinsics calibration{
        .fx = 615.2, .fy = 614.8, .cx = 324.1, .cy = 237.4, .width = 640, .height = 480};
    const glm::dmat4 worldToCamera = sheaf::Camera::lookingAt({0, 0.9, 1.1}, {0, 0, 0}).worldToOpenCv();
    const auto camera = sheaf::Camera::fromOpenCv(calibration, worldToCamera);

    auto engine = sheaf::Engine::headless();
    std::mt19937 random(1);
    std::optional<sheaf::PendingCapture> previous;
    constexpr int count = 4;
    for (int i = 0; i < count; ++i) {
        const sheaf::NodeId objects = scene.addEmpty();
        scatter(scene, objects, shapes, random);
        engine.render(scene, camera, {.width = 640, .height = 480, .outputs = {.depth = true, .labels = true}});
        if (const auto last = std::exchange(previous, engine.startCapture()))
            save(last->get(), folder / std::to_string(i - 1), engine.resources());
        scene.remove(objects);
    }
    save(previous->get(), folder / std::to_string(count - 1), engine.resources());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
