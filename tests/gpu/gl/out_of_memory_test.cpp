#include "gpu/gl/host.hpp"

#include <utility>

namespace sheaf::test {
namespace {

/// A driver that refuses one allocation, as OpenGL does: the call has no effect, and sets an error.
struct StingyDriver {
    static inline int allocationsLeft = -1;
    static inline bool hasError = false;

    template <auto Allocate, class... Arguments>
    static void GLAD_API_PTR allocate(Arguments... arguments) {
        if (allocationsLeft-- == 0)
            hasError = true;
        else
            (gl.*Allocate)(arguments...);
    }
    template <auto Allocate>
    static GetProcAddress::Function wrap() {
        const std::remove_reference_t<decltype(gl.*Allocate)> wrapper = allocate<Allocate>;
        return reinterpret_cast<GetProcAddress::Function>(wrapper);
    }
    static GLenum GLAD_API_PTR getError() { return std::exchange(hasError, false) ? GL_OUT_OF_MEMORY : gl.GetError(); }

    static GetProcAddress::Function find(const char* function) {
        using Gl = GladGLContext;
        const std::string_view name = function;
        if (name == "glBufferData") return wrap<&Gl::BufferData>();
        if (name == "glTexImage2D") return wrap<&Gl::TexImage2D>();
        if (name == "glTexImage3D") return wrap<&Gl::TexImage3D>();
        if (name == "glTexStorage2D") return wrap<&Gl::TexStorage2D>();
        if (name == "glTexStorage3D") return wrap<&Gl::TexStorage3D>();
        if (name == "glTexImage2DMultisample") return wrap<&Gl::TexImage2DMultisample>();
        if (name == "glRenderbufferStorageMultisample") return wrap<&Gl::RenderbufferStorageMultisample>();
        if (name == "glGetError") return reinterpret_cast<GetProcAddress::Function>(getError);
        return HostWindow::find(function);
    }
};

TEST_CASE_METHOD(Host, "Whichever allocation fails on the device, the error says so and the next frame is right") {
    Scene scene;
    scene.add({mesh(makeBox(glm::vec3(0.4f))), matte(yellow)}, {.transform = at(0, 0.3, 0.4)});
    scene.add(Light{}, {.transform = Transform::lookingAt({1, 1, 2}, {0, 0, 0})});
    Engine engine = Engine::onCurrentContext(StingyDriver::find);
    engine.render(scene, flatCamera(), plainSettings(16));

    // Each round needs larger pools, a new texture and new targets, and refuses a later allocation than the last.
    int refusals = 0;
    for (bool wasRefused = true; wasRefused; ++refusals) {
        const auto checked = matte();
        checked->setTexture("baseColorMap", {image(2, {{255, 0, 0, 255}, {0, 0, 255, 255}})});
        const NodeId added = scene.add({mesh(makeSphere(0.6f, 96)), checked});
        RenderSettings settings = plainSettings(32);
        settings.antiAliasing = AntiAliasing::Msaa;
        settings.shadows.resolution = 256;
        settings.outputs.ids = true;

        CAPTURE(refusals);
        StingyDriver::allocationsLeft = refusals;
        std::string message;
        try {
            static_cast<void>(engine.capture(scene, flatCamera(), settings));
        } catch (const Error& error) {
            message = error.what();
        }
        wasRefused = std::exchange(StingyDriver::allocationsLeft, -1) < 0;
        CHECK(wasRefused == (message.find("no room") != std::string::npos));

        const Capture after = engine.capture(scene, flatCamera(), settings);
        CHECK(after.ids[16 * 32 + 8] == added.index);
        CHECK(countDifferent(*after.color, Engine(makeRenderer()).renderImage(scene, flatCamera(), settings)) == 0);
        scene.remove(added);
        engine.render(scene, flatCamera(), plainSettings(16));
    }
    CHECK(refusals > 10);
}

} // namespace
} // namespace sheaf::test
