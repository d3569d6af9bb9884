// What is drawn over the picture: standings, times, the mirror, the map and the speedometer.
#pragma once

#include "race.hpp"

#include <sheaf/frame/overlay.hpp>

namespace racing {

/// The HUD is laid out for a picture of this height, and `RenderSettings::pixelRatio` scales it to the real one.
constexpr float hudHeight = 720;
constexpr glm::vec2 mirrorSize(360, 96), mapSize(190);

/// The pictures that the scene is drawn into for the HUD.
struct HudPictures {
    std::shared_ptr<sheaf::Image> mirror;
    /// From above, with -Z at the top. It just holds the circle of `Track::radius`.
    std::shared_ptr<sheaf::Image> map;
};

void drawHud(sheaf::Overlay& overlay, float width, const Race& race, const HudPictures& pictures);

} // namespace racing
