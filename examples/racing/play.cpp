#include "common/window.hpp"
#include "game.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace racing {
namespace {

Controls readKeys(const example::Window& window) {
    using example::Key;
    const auto axis = [&](Key more, Key less) { return static_cast<float>(window.isHeld(more) - window.isHeld(less)); };
    return {.throttle = axis(Key::Up, Key::Down), .steering = axis(Key::Left, Key::Right)};
}

bool isEscape(const example::Event& event) {
    const auto* press = std::get_if<example::KeyPressed>(&event);
    return press && press->key == example::Key::Escape;
}

} // namespace

void playInWindow() {
    using Clock = std::chrono::steady_clock;
    example::Window window("Sheaf racing: drive with the arrow keys", {1280, 720});
    auto engine = sheaf::Engine::onCurrentContext(example::Window::functions());
    Game game;

    auto lastFrame = Clock::now();
    while (window.isOpen() && std::ranges::none_of(window.pollEvents(), isEscape)) {
        const auto now = Clock::now();
        const std::chrono::duration<float> elapsed = now - std::exchange(lastFrame, now);
        // After a stall the race goes on from where it was.
        game.advance(readKeys(window), std::min(elapsed.count(), 0.25f));

        const glm::ivec2 size = window.size();
        if (size.x == 0 || size.y == 0) {
            window.waitForEvents();
            continue;
        }
        engine.draw(game.scene(), game.chaseCamera(), {.viewport = {0, 0, size.x, size.y}},
                    game.prepareFrame(engine, size));
        window.present();
    }
}

} // namespace racing
