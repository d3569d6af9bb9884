#include "window.hpp"

#include <sheaf/core/error.hpp>

#include <cstdlib>
#include <utility>

namespace sheaf::cli {
namespace {

[[noreturn]] void failWithCause() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = std::string("cannot open a window: ") + (cause ? cause : "GLFW gives no cause");
    glfwTerminate();
    throw Error(ErrorCode::Device, message + "; with no display, use sheaf render");
}

GLFWwindow* open(const glm::ivec2& size, bool isEs) {
    glfwWindowHint(GLFW_CLIENT_API, isEs ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    // Drivers give their newest version that includes this one.
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, isEs ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    return glfwCreateWindow(size.x, size.y, "Sheaf", nullptr, nullptr);
}

Input& inputOf(GLFWwindow* window) {
    return *static_cast<Input*>(glfwGetWindowUserPointer(window));
}

} // namespace

AppWindow::AppWindow(const glm::ivec2& size) {
    if (glfwInit() == GLFW_FALSE) failWithCause();
    const char* tier = std::getenv("SHEAF_GL");
    if (!tier || !std::string_view(tier).starts_with("es")) window_ = open(size, false);
    if (!window_) window_ = open(size, true);
    if (!window_) failWithCause();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);

    glfwSetWindowUserPointer(window_, &gathered_);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { inputOf(window).pointer = {x, y}; });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double y) { inputOf(window).wheel += y; });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        const bool hasControl = (modifiers & GLFW_MOD_CONTROL) != 0;
        inputOf(window).clicks.push_back({button, action == GLFW_PRESS, inputOf(window).pointer, hasControl});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action == GLFW_PRESS) inputOf(window).keys.push_back(key);
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        inputOf(window).droppedFiles.assign(paths, paths + count);
    });
}

Input AppWindow::nextInput(double seconds) {
    if (seconds > 0 && gathered_.clicks.empty() && gathered_.pointer == lastPointer_)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();

    Input input{gathered_.pointer};
    if (!gathered_.clicks.empty()) {
        // The pointer arrives a frame before its click, as Dear ImGui expects, and keys wait for the clicks before
        // them.
        input.pointer = gathered_.clicks.front().place;
        if (input.pointer == lastPointer_) {
            input.clicks = {gathered_.clicks.front()};
            gathered_.clicks.erase(gathered_.clicks.begin());
        }
    } else {
        input = std::exchange(gathered_, {gathered_.pointer});
    }
    input.moved = input.pointer - std::exchange(lastPointer_, input.pointer);
    return input;
}

glm::ivec2 AppWindow::size() const {
    glm::ivec2 size(0);
    glfwGetWindowSize(window_, &size.x, &size.y);
    return size;
}

glm::ivec2 AppWindow::sizeInPixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

float AppWindow::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

} // namespace sheaf::cli
