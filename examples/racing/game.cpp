#include "game.hpp"

#include "modelling.hpp"
#include "scenery.hpp"

namespace racing {
namespace {

/// A clear autumn afternoon.
sheaf::RenderSettings daylight() {
    return {.environment = {.sky = sheaf::PhysicalSky{.toSun = {0.85f, 0.42f, -0.2f}}},
            .background = sheaf::Background::sky(),
            .exposure = 1.5f,
            .shadows = {.distance = 220},
            .fog = {.density = 0.0006f, .color = {0.24f, 0.36f, 0.6f}, .height = 300}};
}

/// Makes a blank picture unless there is one of that size, and says whether it did.
bool resize(std::shared_ptr<sheaf::Image>& picture, const glm::vec2& size) {
    const glm::ivec2 pixels(glm::ceil(size));
    const sheaf::ImageFormat format{pixels.x, pixels.y};
    if (picture && picture->format() == format) return false;
    picture = std::make_shared<sheaf::Image>(format, std::vector<std::byte>(format.totalBytes()));
    return true;
}

} // namespace

Game::Game() : chaseDirection_(race_.player().car.forward()) {
    addTerrain(scene_, race_.track());
    addForest(scene_, race_.track());
    addClouds(scene_);
    addRoad(scene_, race_.track());
    addTrackside(scene_, race_.track());
    for (const Racer& racer : race_.racers()) {
        CarActor& actor = actors_.emplace_back(scene_, racer.driver, static_cast<int>(actors_.size()) + 1);
        if (&racer != &race_.player()) actor.addNameLabel(scene_, racer.driver);
        actor.follow(scene_, racer, 0);
    }
}

void Game::advance(const Controls& controls, float seconds) {
    // A slow frame is cut into short steps, so that the car handles the same at any frame rate.
    const auto steps = static_cast<int>(std::ceil(seconds * 60));
    for (int done = 0; done < steps; ++done) {
        const float step = seconds / static_cast<float>(steps);
        race_.advance(controls, step);
        for (std::size_t i = 0; i < actors_.size(); ++i) actors_[i].follow(scene_, race_.racers()[i], step);

        const Car& car = race_.player().car;
        const glm::vec2 course = car.forwardSpeed() > 5 ? car.velocity / car.speed() : car.forward();
        chaseDirection_ = glm::normalize(glm::mix(chaseDirection_, course, 3 * step));
    }
}

sheaf::Camera Game::chaseCamera() const {
    // It looks past the bonnet, and so into the bend.
    const Car& car = race_.player().car;
    return sheaf::Camera::lookingAt(inWorld(car.place - 8.f * chaseDirection_, 2.3f),
                                    inWorld(car.place + 1.5f * car.forward(), 1.45f), {.fovDegrees = 50});
}

sheaf::RenderSettings Game::prepareFrame(sheaf::Engine& engine, const glm::ivec2& size) {
    sheaf::RenderSettings settings = daylight();
    settings.width = size.x;
    settings.height = size.y;
    settings.pixelRatio = static_cast<float>(size.y) / hudHeight;
    settings.overlay = overlay_;

    drawMirrorPicture(engine, settings.pixelRatio);
    drawMapPicture(engine, settings.pixelRatio);
    drawHud(*overlay_, static_cast<float>(size.x) / settings.pixelRatio, race_, pictures_);
    return settings;
}

void Game::drawMirrorPicture(sheaf::Engine& engine, float pixelRatio) {
    resize(pictures_.mirror, mirrorSize * pixelRatio);
    const glm::vec2 car = race_.player().car.place;
    auto camera =
        sheaf::Camera::lookingAt(inWorld(car, 2), inWorld(car - 30.f * chaseDirection_, 0.5f), {.fovDegrees = 20});
    camera.layers = ~nameLayer;
    sheaf::RenderSettings settings = daylight();
    settings.shadows = {.resolution = 512, .distance = 60};
    engine.renderToTexture(scene_, camera, pictures_.mirror, settings);
}

void Game::drawMapPicture(sheaf::Engine& engine, float pixelRatio) {
    // The land does not change, so one picture of it lasts.
    if (!resize(pictures_.map, mapSize * pixelRatio)) return;
    const sheaf::View camera{
        .transform = sheaf::Transform::lookingAt(inWorld(Track::center, 200), inWorld(Track::center), -zAxis),
        .lens = {.projection = sheaf::Projection::Orthographic, .height = 2 * Track::radius},
        .layers = sceneryLayer};
    sheaf::RenderSettings settings = daylight();
    settings.shadows.enabled = false;
    settings.fog = {};
    settings.waitForShaders = true;
    engine.renderToTexture(scene_, camera, pictures_.map, settings);
}

} // namespace racing
