#include "support/stage.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace sheaf::test {
namespace {

TEST_CASE("Headless engines work beside a GLFW window, whichever comes first") {
    Scene scene;
    scene.add({square(), unlit({0, 1, 0, 1})});
    const auto drawsGreen = [&](Engine& engine) {
        return colorAt(engine.renderImage(scene, flatCamera(), plainSettings())) == looks(green);
    };
    Engine before = makeEngine();
    CHECK(drawsGreen(before));

    REQUIRE(glfwInit());
    GLFWwindow* window = glfwCreateWindow(64, 64, "Sheaf", nullptr, nullptr);
    REQUIRE(window);
    glfwMakeContextCurrent(window);
    {
        Engine inWindow = Engine::onCurrentContext(glfwGetProcAddress);
        Engine after = makeEngine();
        for (Engine* engine : {&inWindow, &after, &inWindow, &before, &after, &inWindow}) CHECK(drawsGreen(*engine));
    }
    glfwTerminate();
    CHECK(drawsGreen(before));
}

} // namespace
} // namespace sheaf::test
