// Sheaf inside a GLFW program that draws with its own OpenGL before and after it. Drag to orbit. With a file name, it
// saves one frame and ends: glfw_host [OUT.png]
#include <sheaf/sheaf.hpp>

#define GLFW_INCLUDE_NONE
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>

#include <iostream>

namespace {

/// The application's own drawing: a full-screen triangle with a fragment shader.
class Layer {
public:
    explicit Layer(const std::string& color) {
        attach(GL_VERTEX_SHADER, "out vec2 uv; void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;"
                                 "gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }");
        attach(GL_FRAGMENT_SHADER, "in vec2 uv; out vec4 color; void main() { color = " + color + "; }");
        glLinkProgram(program_);
        glGenVertexArrays(1, &array_);
    }

    void draw() const {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
        glUseProgram(program_);
        glBindVertexArray(array_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

private:
    void attach(GLenum stage, const std::string& body) const {
        const GLuint shader = glCreateShader(stage);
        const std::array texts{"#version 330 core\n", body.c_str()};
        glShaderSource(shader, 2, texts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
    }

    GLuint program_ = glCreateProgram(), array_ = 0;
};

sheaf::Image readWindow(const glm::ivec2& size) {
    std::vector<std::byte> pixels(std::size_t{4} * size.x * size.y);
    for (int y = 0; y < size.y; ++y)
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels[std::size_t{4} * size.x * y]);
    return {{size.x, size.y}, std::move(pixels)};
}

void run(GLFWwindow* window, const char* file) {
    const Layer sky("vec4(mix(vec3(1.0, 0.8, 0.6), vec3(0.2, 0.4, 0.8), uv.y), 1.0)");
    const Layer banner("vec4(0.0, 0.0, 0.0, 0.5 * step(uv.y, 0.2))");

    auto engine = sheaf::Engine::onCurrentContext(glfwGetProcAddress);
    sheaf::Scene scene;
    const auto gold = std::make_shared<sheaf::Material>();
    gold->set("baseColor", glm::vec4(1, 0.7, 0.3, 1)).set("metallic", 1).set("roughness", 0.3);
    scene.add({std::make_shared<sheaf::Mesh>(sheaf::makeCone()), gold}, {.transform = sheaf::Transform::at({0, 1, 0})});
    scene.add({std::make_shared<sheaf::Mesh>(sheaf::makeBox())});
    sheaf::CameraController camera(scene.bounds());
    const auto fromAbove = sheaf::Camera::framing(scene.bounds(), {.elevationDegrees = 90});

    for (glm::dvec2 pointer(0); glfwWindowShouldClose(window) == GLFW_FALSE; glfwWaitEvents()) {
        glm::ivec2 size(0);
        glfwGetFramebufferSize(window, &size.x, &size.y);
        const glm::dvec2 before = pointer;
        glfwGetCursorPos(window, &pointer.x, &pointer.y);
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) camera.orbit((pointer - before) / 600.0);

        glViewport(0, 0, size.x, size.y);
        sky.draw();
        engine.draw(scene, camera.camera(), {.viewport = {0, 0, size.x, size.y}, .blend = true},
                    {.background = sheaf::Background::transparent()});
        engine.draw(scene, fromAbove, {.viewport = {0, size.y * 2 / 3, size.y / 3, size.y / 3}});
        banner.draw();

        if (file) return engine.resources().save(readWindow(size), file);
        glfwSwapBuffers(window);
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(640, 480, "Sheaf in GLFW", nullptr, nullptr);
    if (!window) throw std::runtime_error("there is no OpenGL 3.3");
    glfwMakeContextCurrent(window);
    run(window, argc > 1 ? argv[1] : nullptr);
    glfwTerminate();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
