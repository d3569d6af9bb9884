#include <sheaf/sheaf.hpp>

#include <fstream>
#include <iostream>

#if HAS_OPTIONS
#error "Sheaf passes compiler options to its user"
#endif

int main() try {
    std::ofstream("triangle.obj") << "v -1 -1 0 0 1 0\nv 1 -1 0 0 1 0\nv 0 1 0 0 1 0\nf 1 2 3\n";

    auto engine = sheaf::Engine::headless();
    sheaf::Scene scene;
    scene.add(engine.resources().load<sheaf::Model>("triangle.obj"));
    const auto image = engine.renderImage(scene, sheaf::Camera::framing(scene.bounds(), {0, 0}),
                                          {.width = 64,
                                           .height = 64,
                                           .background = sheaf::Background::transparent(),
                                           .shading = sheaf::Shading::Unlit,
                                           .toneMapping = sheaf::ToneMapping::None});
    engine.resources().save(image, "triangle.png");

    const auto saved = engine.resources().load<sheaf::Image>("triangle.png");
    const bool isRight = saved->pixel(32, 32) == glm::vec4(0, 1, 0, 1) && saved->pixel(0, 0).a == 0;
    std::cout << (isRight ? "Sheaf drew the right picture.\n" : "The picture is wrong.\n");
    return isRight ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
