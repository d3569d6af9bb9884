#include <sheaf/sheaf.hpp>
#ifdef SHEAF_CAD_READER
#include <sheaf/cad/cad_loaders.hpp>
#endif

#include <fstream>
#include <iostream>

#if HAS_OPTIONS
#error "Sheaf passes compiler options to its user"
#endif

int main() try {
    std::ofstream("triangle.obj") << "v -1 -1 0 0 1 0\nv 1 -1 0 0 1 0\nv 0 1 0 0 1 0\nf 1 2 3\n";

    auto engine = sheaf::Engine::headless();
#ifdef SHEAF_CAD_READER
    // Only the reader finds this fault, so it must have been found and started.
    sheaf::addCadLoaders(engine.resources());
    try {
        static_cast<void>(engine.resources().loadFromMemory<sheaf::Model>("ISO-10303-21;(END-ISO-10303-21;", "a.step"));
        return 1;
    } catch (const sheaf::Error& error) {
        if (std::string_view(error.what()).find("not valid STEP") == std::string_view::npos) throw;
    }
#endif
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
