// Joins the race to the scene that shows it, and has the cameras and the light.
#pragma once

#include "car_actor.hpp"
#include "hud.hpp"

#include <sheaf/engine/engine.hpp>

namespace racing {

class Game {
public:
    Game();

    void advance(const Controls& controls, float seconds);
    /// Draws the mirror and the map, and returns the settings for the main picture, which show them in the HUD.
    [[nodiscard]] sheaf::RenderSettings prepareFrame(sheaf::Engine& engine, const glm::ivec2& size);

    [[nodiscard]] const Race& race() const { return race_; }
    [[nodiscard]] const sheaf::Scene& scene() const { return scene_; }
    [[nodiscard]] sheaf::Camera chaseCamera() const;

private:
    void drawMirrorPicture(sheaf::Engine& engine, float pixelRatio);
    void drawMapPicture(sheaf::Engine& engine, float pixelRatio);

    Race race_;
    sheaf::Scene scene_;
    /// One for each racer.
    std::vector<CarActor> actors_;
    /// The way that the camera looks. It lags behind the car, and so shows its flank in a bend.
    glm::vec2 chaseDirection_;
    HudPictures pictures_;
    std::shared_ptr<sheaf::Overlay> overlay_ = std::make_shared<sheaf::Overlay>();
};

/// Opens a window, and runs the game in it until that is closed.
void playInWindow();

} // namespace racing
