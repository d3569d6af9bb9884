// A model to a PNG: model_to_png MODEL OUT.png
#include <sheaf/sheaf.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: model_to_png MODEL OUT.png");

    auto engine = sheaf::Engine::headless();
    sheaf::Scene scene;
    scene.add(engine.resources().load<sheaf::Model>(argv[1]));
    auto image = engine.renderImage(scene, sheaf::Camera::framing(scene.bounds()), {.width = 1280, .height = 720});
    engine.resources().save(image, argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
