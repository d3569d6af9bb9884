#pragma once

#include "support/stage.hpp"

#include <functional>

namespace sheaf::test {

/// A ball and a box on a chequered floor, before a striped wall, under the studio's light and a sun.
struct StillLife : Studio {
    StillLife();

    std::shared_ptr<Material> paint = std::make_shared<Material>();
    NodeId ball, box, sun;
};

/// One material layer or setting, with a picture of its name in tests/data/pictures.
struct ReferenceScene {
    const char* name;
    /// Turns on what the picture is about.
    std::function<void(StillLife&)> feature;
    /// What the feature needs in order to show. Optional.
    std::function<void(StillLife&)> preparation;
};

[[nodiscard]] std::vector<ReferenceScene> referenceScenes();
/// Checks that the scene looks like its picture, and that it does not without its feature.
void checkReferencePicture(const ReferenceScene& reference);

} // namespace sheaf::test
