#pragma once

#include "support/recording_renderer.hpp"
#include "support/stage.hpp"

namespace sheaf::test {

/// An engine on a back end from outside the library.
struct Recorded {
    Statistics draw() {
        device.resetStatistics();
        engine.render(scene, camera, settings);
        return device.statistics();
    }

    Engine engine{std::make_unique<RecordingRenderer>()};
    RecordingRenderer& device = dynamic_cast<RecordingRenderer&>(engine.renderer());
    Scene scene;
    Camera camera = flatCamera();
    RenderSettings settings = plainSettings();
};

} // namespace sheaf::test
