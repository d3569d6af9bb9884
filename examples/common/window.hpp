// The window of the interactive examples.
#pragma once

#include "input.hpp"

#include <sheaf/gpu/host_context.hpp>

#include <vector>

struct GLFWwindow;

namespace example {

/// A GLFW window whose OpenGL context is current. Make it before the engine, so that it outlives that:
///
///     example::Window window("Title", {1280, 720});
///     auto engine = sheaf::Engine::onCurrentContext(example::Window::functions());
class Window {
public:
    /// With OpenGL ES if `SHEAF_GL` asks for it. Throws if there is no display.
    Window(const char* title, const glm::ivec2& size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] static sheaf::GetProcAddress functions();

    /// False once the user has closed it.
    [[nodiscard]] bool isOpen() const;
    /// Of the framebuffer, in pixels. It may be zero while the window is minimised.
    [[nodiscard]] glm::ivec2 size() const;
    /// 2 on a screen of twice the usual density.
    [[nodiscard]] float pixelRatio() const;
    /// Whether a key is down, as of the last call for events.
    [[nodiscard]] bool isHeld(Key key) const;

    /// What has happened since the last call, in order.
    std::vector<Event> pollEvents();
    /// The same, but sleeps until there is a reason to draw again.
    std::vector<Event> waitForEvents();
    /// Shows what has been drawn.
    void present();

private:
    void listen();

    GLFWwindow* window_ = nullptr;
    std::vector<Event> events_;
};

} // namespace example
