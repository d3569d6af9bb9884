#include "window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

namespace example {
namespace {

// Our numbers are GLFW's, so a cast converts them.
static_assert(Key{GLFW_KEY_TAB} == Key::Tab && Key{GLFW_KEY_UP} == Key::Up && Key{GLFW_KEY_W} == Key{'W'});
static_assert(Button{GLFW_MOUSE_BUTTON_MIDDLE} == Button::Middle);

[[noreturn]] void failToOpen() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = std::string("cannot open a window: ") + (cause ? cause : "GLFW gives no cause");
    glfwTerminate();
    throw std::runtime_error(message);
}

void askForContext() {
    const char* tier = std::getenv("SHEAF_GL");
    const bool isEs = tier && std::string_view(tier).starts_with("es");
    glfwWindowHint(GLFW_CLIENT_API, isEs ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    // Drivers give their newest version that includes this one.
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, isEs ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

/// On some systems the pointer moves in units that are larger than a pixel.
glm::dvec2 pixelsPerUnit(GLFWwindow* window) {
    glm::ivec2 pixels(0), units(0);
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    glfwGetWindowSize(window, &units.x, &units.y);
    return glm::dvec2(pixels) / glm::dvec2(glm::max(units, 1));
}

void report(GLFWwindow* window, const Event& event) {
    static_cast<std::vector<Event>*>(glfwGetWindowUserPointer(window))->push_back(event);
}

} // namespace

Window::Window(const char* title, const glm::ivec2& size) {
    if (glfwInit() == GLFW_FALSE) failToOpen();
    askForContext();
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window_ = glfwCreateWindow(size.x, size.y, title, nullptr, nullptr);
    if (!window_) failToOpen();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, &events_);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        report(window, PointerMoved{glm::dvec2(x, y) * pixelsPerUnit(window)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        report(window, ButtonChanged{Button{button}, action == GLFW_PRESS, (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetScrollCallback(window_,
                          [](GLFWwindow* window, double, double steps) { report(window, WheelTurned{steps}); });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action != GLFW_RELEASE) report(window, KeyPressed{Key{key}, action == GLFW_REPEAT});
    });
}

sheaf::GetProcAddress Window::functions() {
    return glfwGetProcAddress;
}

bool Window::isOpen() const {
    return glfwWindowShouldClose(window_) == GLFW_FALSE;
}

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

float Window::pixelRatio() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

bool Window::isHeld(Key key) const {
    return glfwGetKey(window_, static_cast<int>(key)) == GLFW_PRESS;
}

std::vector<Event> Window::pollEvents() {
    glfwPollEvents();
    return std::exchange(events_, {});
}

std::vector<Event> Window::waitForEvents() {
    if (events_.empty()) glfwWaitEvents();
    return pollEvents();
}

void Window::present() {
    glfwSwapBuffers(window_);
}

} // namespace example
