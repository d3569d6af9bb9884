// A racing game, with everything made in code.
//
//   racing                   opens a window. Drive with the arrow keys, and leave with Escape.
//   racing OUT.png [HEIGHT]  lets the autopilot drive, and saves a picture from its second lap.
#include "game.hpp"

#include <iostream>

namespace racing {
namespace {

/// Throws if the autopilot leaves the road, or does not arrive.
void driveTo(Game& game, float distance) {
    constexpr int stepsPerSecond = 60, mostSeconds = 150;
    const Racer& player = game.race().player();
    for (int step = 0; player.position.distance < distance; ++step) {
        game.advance(autopilot(player.car, game.race().track(), player.driver.lane, 1), 1.f / stepsPerSecond);
        const bool isLate = step > mostSeconds * stepsPerSecond;
        if (isLate || !player.isOnRoad())
            throw std::runtime_error(std::string("the autopilot ") + (isLate ? "is stuck" : "left the road") +
                                     " after " + std::to_string(std::lround(player.position.distance)) + " m");
    }
}

int parseHeight(const std::string& text) {
    const bool isNumber =
        !text.empty() && text.size() <= 4 && text.find_first_not_of("0123456789") == std::string::npos;
    const int height = isNumber ? std::stoi(text) : 0;
    if (height < 72 || height > 2160) throw std::invalid_argument("HEIGHT must be from 72 to 2160, not " + text);
    return height;
}

void savePicture(const char* file, int height) {
    Game game;
    // The way out of the last bend, where the start comes into view.
    driveTo(game, 2 * game.race().track().length() - 48);

    auto engine = sheaf::Engine::headless();
    const sheaf::RenderSettings settings = game.prepareFrame(engine, {height * 16 / 9, height});
    engine.resources().save(engine.renderImage(game.scene(), game.chaseCamera(), settings), file);
    std::cout << "best lap: " << game.race().bestLapSeconds().value() << " s\n";
}

} // namespace
} // namespace racing

int main(int argc, char** argv) try {
    if (argc == 2 || argc == 3) {
        racing::savePicture(argv[1], argc == 3 ? racing::parseHeight(argv[2]) : 720);
        return 0;
    }
#ifdef SHEAF_EXAMPLE_HAS_WINDOW
    if (argc == 1) {
        racing::playInWindow();
        return 0;
    }
#endif
    throw std::invalid_argument("usage: racing OUT.png [HEIGHT]. Built with SHEAF_BUILD_VIEWER, it opens a window "
                                "when given nothing.");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
