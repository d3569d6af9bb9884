#include "gpu/gl/host.hpp"

namespace sheaf::test {
namespace {

constexpr glm::ivec4 hostBlue(0, 0, 255, 255), hostGreen(0, 255, 0, 255), sceneRed(255, 0, 0, 255),
    background(255, 255, 0, 255);

/// An application with a depth buffer, whose own drawing is a clear within a rectangle. The picture lies off its
/// corner.
struct SharingHost : Host {
    static constexpr Rectangle viewport{8, 4, 48, 56};

    void makeFramebuffer(GLenum depthFormat, int samples) {
        gl.GenFramebuffers(1, &framebuffer);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        const bool hasStencil = depthFormat == GL_DEPTH24_STENCIL8 || depthFormat == GL_DEPTH32F_STENCIL8;
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
        if (depthFormat != GL_NONE)
            attach(hasStencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depthFormat, samples);
    }
    static void attach(GLenum attachment, GLenum format, int samples) {
        GLuint buffer = 0;
        gl.GenRenderbuffers(1, &buffer);
        gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, 64, 64);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }

    /// What the usual projection stores for a point this many metres ahead.
    [[nodiscard]] float stored(float metres) const {
        const float usual = 100 * (metres - 1) / (metres * 99);
        return isReversed ? 1 - usual : usual;
    }
    void fillRows(int first, int end, float metres, const glm::vec4& color) const {
        const float depth = stored(metres);
        gl.Enable(GL_SCISSOR_TEST);
        gl.Scissor(0, first, 64, end - first);
        gl.ClearColor(color.r, color.g, color.b, color.a);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        gl.ClearBufferfv(GL_DEPTH, 0, &depth);
        gl.Disable(GL_SCISSOR_TEST);
    }
    /// Covers everything with green at one distance, with the depth test on.
    void drawSheet(float metres) const {
        const std::string version = isEs ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";
        const std::array texts{version + "uniform float z; void main() { gl_Position = vec4(vec2(gl_VertexID & 1, "
                                         "gl_VertexID >> 1) * 4.0 - 1.0, z, 1.0); }",
                               version + "out vec4 color; void main() { color = vec4(0.0, 1.0, 0.0, 1.0); }"};
        const GLuint program = gl.CreateProgram();
        for (int i = 0; i < 2; ++i) {
            const GLuint stage = gl.CreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
            const char* text = texts[i].c_str();
            gl.ShaderSource(stage, 1, &text, nullptr);
            gl.CompileShader(stage);
            gl.AttachShader(program, stage);
        }
        gl.LinkProgram(program);
        gl.UseProgram(program);
        gl.Uniform1f(gl.GetUniformLocation(program, "z"), 2 * stored(metres) - 1);
        GLuint array = 0;
        gl.GenVertexArrays(1, &array);
        gl.BindVertexArray(array);
        gl.Viewport(0, 0, 64, 64);
        gl.Enable(GL_DEPTH_TEST);
        gl.DepthFunc(isReversed ? GL_GREATER : GL_LESS);
        gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
    /// With any samples resolved.
    [[nodiscard]] glm::ivec4 shown(int x, int y) const {
        if (framebuffer == 0) return pixel(x, y);
        GLuint resolved = 0;
        gl.GenFramebuffers(1, &resolved);
        gl.BindFramebuffer(GL_FRAMEBUFFER, resolved);
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        gl.BlitFramebuffer(0, 0, 64, 64, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
        const glm::ivec4 value = pixel(x, y);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        return value;
    }

    /// The application has something 5 m away in rows 0 to 20, and 20 m away in rows 20 to 40. The scene has a wall at
    /// 10 m, in the left half of the picture.
    void drawBoth(const SharedDepth& depth) {
        fillRows(0, 64, 100, glm::vec4(black, 1));
        fillRows(0, 20, 5, glm::vec4(blue, 1));
        fillRows(20, 40, 20, glm::vec4(blue, 1));
        engine.draw(scene, camera, {.framebuffer = framebuffer, .viewport = viewport, .depth = depth}, settings);
    }

    SharingHost() {
        settings.background = Background::solid(yellow);
        scene.add({square(40), wall}, {.transform = at(-20, 0)});
    }

    GLuint framebuffer = 0;
    bool isReversed = false;
    Engine engine{makeRenderer()};
    Scene scene;
    std::shared_ptr<Material> wall = unlit({red, 1});
    Camera camera = Camera::lookingAt({0, 0, 10}, {0, 0, 0}, {.nearPlane = 1, .farPlane = 100});
    RenderSettings settings = plainSettings();
};

TEST_CASE_METHOD(SharingHost, "The application's own drawing hides a label behind it") {
    settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Accumulated);
    scene.add(Label::facing("x", 20, {.color = glm::vec4(0), .plate = {{red, 1}}}));
    drawBoth({.read = true});
    CHECK(shown(44, 16) == hostBlue);
    CHECK(shown(44, 24) == sceneRed);
}

TEST_CASE_METHOD(SharingHost, "The application's own drawing and the scene hide each other") {
    const auto [format, samples] =
        GENERATE(std::pair<GLenum, int>(GL_NONE, 0), std::pair<GLenum, int>(GL_DEPTH_COMPONENT16, 0),
                 std::pair<GLenum, int>(GL_DEPTH_COMPONENT24, 4), std::pair<GLenum, int>(GL_DEPTH24_STENCIL8, 0),
                 std::pair<GLenum, int>(GL_DEPTH_COMPONENT32F, 0), std::pair<GLenum, int>(GL_DEPTH32F_STENCIL8, 4));
    isReversed = format == GL_DEPTH_COMPONENT32F;
    if (format != GL_NONE) makeFramebuffer(format, samples);
    if (GENERATE(false, true)) {
        settings.antiAliasing = AntiAliasing::Msaa;
        settings.supersampling = 2;
        settings.bloom = 1e-6f;
    }
    CAPTURE(format, samples, settings.bloom);
    drawBoth({.read = true, .write = true, .isReversed = isReversed});
    CHECK(shown(20, 19) == hostBlue);
    CHECK(shown(20, 20) == sceneRed);
    CHECK(shown(20, 50) == sceneRed);
    CHECK(shown(44, 39) == hostBlue);
    CHECK(shown(44, 40) == background);

    drawSheet(10.2f);
    CHECK(shown(20, 10) == hostBlue);
    CHECK(shown(20, 30) == sceneRed);
    CHECK(shown(20, 50) == sceneRed);
    CHECK(shown(44, 30) == hostGreen);
    CHECK(shown(4, 50) == hostGreen);
    drawSheet(9.8f);
    CHECK(shown(20, 10) == hostBlue);
    CHECK(shown(20, 50) == hostGreen);
}

TEST_CASE_METHOD(SharingHost, "Depth can be only read, only written, or left alone") {
    const bool reads = GENERATE(false, true), writes = GENERATE(false, true);
    drawBoth({.read = reads, .write = writes});
    CHECK(shown(20, 10) == (reads ? hostBlue : sceneRed));
    drawSheet(15);
    CHECK(shown(20, 50) == (writes ? sceneRed : hostGreen));
    // A picture that replaces the colours replaces the depths too.
    CHECK(shown(44, 10) == (reads ? hostBlue : writes ? hostGreen : background));
}

TEST_CASE_METHOD(SharingHost, "What blends goes over the application's drawing only where it is nearer") {
    wall->set("baseColor", glm::vec4(red, 0.5)).setAlphaMode(AlphaMode::Blend);
    settings.background = Background::transparent();
    drawBoth({.read = true, .write = true});
    CHECK(shown(20, 10) == hostBlue);
    CHECK(shown(20, 30) == Near(glm::ivec4(128, 0, 128, 255), 2));
    CHECK(shown(44, 50) == glm::ivec4(0, 0, 0, 255));
}

TEST_CASE_METHOD(SharingHost, "Temporal anti-aliasing keeps off the application's drawing, and gives a steady depth",
                 "[temporal]") {
    settings.antiAliasing = AntiAliasing::Temporal;
    // The wall ends a quarter of a pixel past the middle of column 32.
    const double pixel = 20 * std::tan(glm::radians(camera.lens.fovDegrees / 2.0)) / viewport.height;
    camera.transform.translation.x = -0.75 * pixel;
    for (int frame = 0; frame < 16; ++frame) {
        drawBoth({.read = true, .write = true});
        CHECK(shown(20, 19) == hostBlue);
        drawSheet(15);
        CHECK(shown(32, 50) != hostGreen);
        CHECK(shown(33, 50) == hostGreen);
    }
    // What the application moves in front of the scene has no trace of it.
    fillRows(0, 64, 5, glm::vec4(blue, 1));
    fillRows(40, 64, 100, glm::vec4(black, 1));
    engine.draw(scene, camera, {.viewport = viewport, .depth = {.read = true}}, settings);
    CHECK(shown(20, 39) == hostBlue);
    CHECK(shown(20, 40) == sceneRed);
}

TEST_CASE_METHOD(SharingHost, "Sharing depth needs the application's clip planes, and a depth buffer") {
    camera.lens.farPlane = 0;
    checkError([&] { drawBoth({.write = true}); }, ErrorCode::InvalidArgument, {"farPlane"});
    camera.lens.farPlane = 100;
    makeFramebuffer(GL_NONE, 0);
    checkError([&] { drawBoth({.read = true}); }, ErrorCode::InvalidArgument, {"no depth buffer"});
    checkError([&] { drawBoth({.write = true}); }, ErrorCode::InvalidArgument, {"no depth buffer"});
}

} // namespace
} // namespace sheaf::test
