// Sheaf in an OpenGL ES 3.0 context that the application makes, loses and makes again, as on Android: gles_host OUT.png
#include <sheaf/sheaf.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <iostream>

namespace {

constexpr int width = 360, height = 640;

/// An off-screen surface stands in for the phone's window.
class Context {
public:
    Context() {
        const EGLint wanted[] = {
            EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_RED_SIZE, 8, EGL_NONE};
        const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE},
                     version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_ES_API);
        eglChooseConfig(display_, wanted, &config, 1, &count);
        surface_ = eglCreatePbufferSurface(display_, config, size);
        if (eglMakeCurrent(display_, surface_, surface_, eglCreateContext(display_, config, nullptr, version)) ==
            EGL_FALSE)
            throw std::runtime_error("there is no OpenGL ES 3.0");
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        eglDestroyContext(display_, eglGetCurrentContext());
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglDestroySurface(display_, surface_);
    }

    void swap() const { eglSwapBuffers(display_, surface_); }

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLSurface surface_;
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: gles_host OUT.png");

    sheaf::Scene scene;
    const auto lacquer = std::make_shared<sheaf::Material>();
    lacquer->set("baseColor", glm::vec4(0.02, 0.2, 0.6, 1)).set("clearcoat", 1);
    scene.add({std::make_shared<sheaf::Mesh>(sheaf::makeSphere()), lacquer});
    const auto camera = sheaf::Camera::framing(scene.bounds());
    const sheaf::Destination window{.viewport = {0, 0, width, height}};

    std::optional<Context> context(std::in_place);
    auto engine = sheaf::Engine::onCurrentContext(eglGetProcAddress);
    engine.warmUp(scene);
    engine.draw(scene, camera, window, {.pixelRatio = 2});
    context->swap();

    // The application goes to the background and comes back.
    context.emplace();
    engine.recover(sheaf::createHostRenderer(eglGetProcAddress));
    engine.draw(scene, camera, window, {.pixelRatio = 2});
    context->swap();

    std::cout << "Drawn with " << engine.renderer().capabilities().api << '\n';
    engine.resources().save(engine.readImage(), argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
