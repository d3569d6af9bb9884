#pragma once

#include <sheaf/core/math.hpp>

#include <GLFW/glfw3.h>

#include <string>
#include <vector>

namespace sheaf::cli {

/// What the user did since the last frame.
struct Input {
    struct Click {
        int button;
        bool isDown;
        glm::dvec2 place;
        bool hasControl;
    };

    /// In screen units from the top left, which are not pixels on a dense screen.
    glm::dvec2 pointer{0}, moved{0};
    double wheel = 0;
    /// At most one a frame, so that a press and its release are never merged.
    std::vector<Click> clicks;
    std::vector<int> keys;
    std::vector<std::string> droppedFiles;
};

/// A GLFW window whose context is current.
class AppWindow {
public:
    explicit AppWindow(const glm::ivec2& size);
    AppWindow(const AppWindow&) = delete;
    AppWindow& operator=(const AppWindow&) = delete;
    ~AppWindow() { glfwTerminate(); }

    /// Waits for up to `seconds` if nothing has happened.
    Input nextInput(double seconds);
    void show() { glfwSwapBuffers(window_); }
    void setTitle(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

    [[nodiscard]] bool isClosed() const { return glfwWindowShouldClose(window_) != 0; }
    [[nodiscard]] bool hasPointer() const { return glfwGetWindowAttrib(window_, GLFW_HOVERED) != 0; }
    [[nodiscard]] bool isHeld(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }
    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 sizeInPixels() const;
    /// How much larger than usual the desktop draws its text.
    [[nodiscard]] float contentScale() const;

private:
    GLFWwindow* window_ = nullptr;
    Input gathered_;
    glm::dvec2 lastPointer_{0};
};

} // namespace sheaf::cli
