// A viewer for a mechanical assembly, with edges, selection, sections, x-ray, an exploded view, labels and a colour
// map.
//
//     sheaf_example_assembly                     opens a window
//     sheaf_example_assembly OUT.png [HEIGHT]    follows a script with no display, and saves the last picture
#include "tour.hpp"
#include "viewer.hpp"

#ifdef SHEAF_EXAMPLE_HAS_WINDOW
#include "common/window.hpp"
#endif

#include <iostream>
#include <stdexcept>
#include <string>

namespace {

void saveTour(const char* file, int height) {
    // In a smaller picture, some parts are too thin to point at.
    if (height < 180 || height > 8640) throw std::invalid_argument("the height must be a number from 180 to 8640");
    auto engine = sheaf::Engine::headless();
    assembly::Viewer viewer(engine);
    viewer.resize({height * 16 / 9, height}, float(height) / 720);
    assembly::takeTour(viewer);

    sheaf::RenderSettings still = viewer.settings();
    still.supersampling = 2;
    still.ambientOcclusion.strength = 0.7f;
    engine.resources().save(engine.renderImage(viewer.scene(), viewer.camera(), still), file);
}

void openWindow() {
#ifdef SHEAF_EXAMPLE_HAS_WINDOW
    example::Window window("Sheaf: assembly", {1280, 720});
    auto engine = sheaf::Engine::onCurrentContext(example::Window::functions());
    assembly::Viewer viewer(engine);

    while (window.isOpen()) {
        const glm::ivec2 size = window.size();
        viewer.resize(size, window.pixelRatio());
        viewer.update();
        // Frames come only with events, so none may leave a shader for later.
        sheaf::RenderSettings settings = viewer.settings();
        settings.waitForShaders = true;
        engine.draw(viewer.scene(), viewer.camera(), {.viewport = {0, 0, size.x, size.y}}, settings);
        window.present();
        for (const example::Event& event : window.waitForEvents()) viewer.handle(event);
    }
#else
    throw std::invalid_argument("a window needs SHEAF_BUILD_VIEWER; without it, give OUT.png [HEIGHT]");
#endif
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 1)
        saveTour(argv[1], argc > 2 ? std::stoi(argv[2]) : 720);
    else
        openWindow();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
