#include "gpu/gl/host.hpp"

namespace sheaf::test {
namespace {

GLint number(GLenum name) {
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

/// Makes a framebuffer of 64 by 64 pixels, and binds it.
GLuint makeFramebuffer(GLenum format) {
    GLuint framebuffer = 0, color = 0;
    gl.GenRenderbuffers(1, &color);
    gl.BindRenderbuffer(GL_RENDERBUFFER, color);
    gl.RenderbufferStorage(GL_RENDERBUFFER, format, 64, 64);
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    return framebuffer;
}

/// Leaves everything set so as to spoil the next drawing.
void makeHostile(const Host& host) {
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD,
                                 GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE})
        gl.Enable(feature);
    gl.Disable(GL_DEPTH_TEST);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.FrontFace(GL_CW);
    gl.Scissor(0, 0, 1, 1);
    gl.Viewport(3, 4, 5, 6);
    gl.StencilFunc(GL_NEVER, 0, 0);
    gl.SampleCoverage(0, GL_FALSE);
    gl.PolygonOffset(-1e6, -1e6);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl.DepthMask(GL_FALSE);
    gl.DepthFunc(GL_NEVER);
    for (const GLenum store : {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                               GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS})
        gl.PixelStorei(store, 8);

    GLuint buffer = 0, array = 0, sampler = 0, texture = 0;
    gl.GenVertexArrays(1, &array);
    gl.BindVertexArray(array);
    gl.GenBuffers(1, &buffer);
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        gl.BindBuffer(target, buffer);
    gl.GenSamplers(1, &sampler);
    gl.GenTextures(1, &texture);
    for (GLuint unit = 0; unit < 16; ++unit) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, texture);
        gl.BindSampler(unit, sampler);
    }
    gl.UseProgram(0);
    if (host.isEs) return gl.DepthRangef(0.5, 0.5);

    gl.DepthRange(0.5, 0.5);
    for (const GLenum feature : {GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0, GL_DEPTH_CLAMP, GL_PRIMITIVE_RESTART})
        gl.Enable(feature);
    for (const GLenum feature : {GL_MULTISAMPLE, GL_FRAMEBUFFER_SRGB, GL_TEXTURE_CUBE_MAP_SEAMLESS})
        gl.Disable(feature);
    gl.LogicOp(GL_INVERT);
    gl.PrimitiveRestartIndex(1);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    gl.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    if (number(GL_MAJOR_VERSION) * 10 + number(GL_MINOR_VERSION) >= 45) gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
}

/// Uses textures, blending, shadows and the environment.
Scene makeBusyScene() {
    Scene scene;
    const auto checked = matte();
    checked->setTexture("baseColorMap", {image(3, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}})});
    scene.add({square(1.6f), checked});
    scene.add({mesh(makeSphere(0.3f)), matte(yellow)}, {.transform = at(0, 0.3, 0.4)});
    scene.add({square(0.5f), unlit({1, 1, 1, 0.5})}, {.transform = at(-0.3, 0, 1)});
    scene.add(Light{}, {.transform = Transform::lookingAt({1, 1, 2}, {0, 0, 0})});
    return scene;
}

const RenderSettings busySettings{.width = 64, .height = 64, .shadows = {.resolution = 256}};

TEST_CASE_METHOD(Host, "Hostile state changes no picture, and the host gets default state back") {
    const Scene scene = makeBusyScene();
    const Image clean = Engine(makeRenderer()).renderImage(scene, flatCamera(), busySettings);
    const GLuint own = makeFramebuffer(GL_RGBA8);
    makeHostile(*this);
    Engine engine(makeRenderer());
    for (int frame = 0; frame < 2; ++frame) {
        makeHostile(*this);
        engine.draw(scene, flatCamera(), {own, {0, 0, 64, 64}}, busySettings);
        int wrong = 0;
        for (int i = 0; i < 64 * 64; ++i)
            wrong += glm::distance(glm::vec4(pixel(i % 64, i / 64)), 255.f * clean.pixel(i % 64, 63 - i / 64)) > 1.8f;
        CHECK(wrong == 0);
        makeHostile(*this);
        CHECK(countDifferent(*engine.startCapture().get().color, clean) == 0);
    }

    CHECK(number(GL_DRAW_FRAMEBUFFER_BINDING) == static_cast<GLint>(own));
    glm::ivec4 viewport(0);
    gl.GetIntegerv(GL_VIEWPORT, &viewport.x);
    CHECK(viewport == glm::ivec4(3, 4, 5, 6));
    for (const GLenum name :
         {GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST,
          GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_PIXEL_UNPACK_BUFFER_BINDING})
        CHECK(number(name) == 0);
    CHECK(number(GL_ACTIVE_TEXTURE) == GL_TEXTURE0);
    CHECK(number(GL_DEPTH_FUNC) == GL_LESS);
    CHECK(number(GL_UNPACK_ALIGNMENT) == 4);
    CHECK(gl.GetError() == GL_NO_ERROR);
}

TEST_CASE_METHOD(Host, "Several views go into the window or any framebuffer, as sRGB, and spare the rest of it") {
    const GLenum format = GENERATE(GL_NONE, GL_RGBA8, GL_SRGB8_ALPHA8);
    const GLuint framebuffer = format == GL_NONE ? 0 : makeFramebuffer(format);
    gl.ClearColor(0, 0, 1, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);

    Engine engine(makeRenderer());
    Scene scene;
    scene.add({square(), unlit({0.2159, 1, 0, 1})}, {.transform = at(0, 0.5)});
    RenderSettings settings = plainSettings();
    engine.draw(scene, flatCamera(), {framebuffer, {0, 0, 32, 32}}, settings);
    settings.background = Background::transparent();
    engine.draw(scene, flatCamera(), {framebuffer, {32, 40, 24, 16}, true}, settings);
    engine.draw(scene, flatCamera(), {framebuffer, {0, 0, 0, 0}}, settings);

    CHECK(pixel(16, 24) == Near(glm::ivec4(128, 255, 0, 255), 1));
    CHECK(pixel(16, 8) == glm::ivec4(0, 0, 0, 255));
    CHECK(pixel(44, 52) == Near(glm::ivec4(128, 255, 0, 255), 1));
    CHECK(pixel(44, 44) == glm::ivec4(0, 0, 255, 255));
    CHECK(pixel(16, 50) == glm::ivec4(0, 0, 255, 255));
    checkError([&] { engine.draw(scene, flatCamera(), {999, {0, 0, 8, 8}}); }, ErrorCode::InvalidArgument, {"999"});
}

TEST_CASE_METHOD(Host, "The application's uniform blocks stay bound") {
    std::array<GLuint, 2> buffers{};
    gl.GenBuffers(2, buffers.data());
    gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[0]);
    gl.BindBuffer(GL_UNIFORM_BUFFER, buffers[1]);
    gl.BufferData(GL_UNIFORM_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
    gl.BindBufferRange(GL_UNIFORM_BUFFER, 1, buffers[1], 256, 64);
    Engine(makeRenderer()).draw(makeBusyScene(), flatCamera(), {0, {0, 0, 64, 64}}, busySettings);

    const auto at = [](GLenum name, GLuint binding) {
        GLint value = 0;
        gl.GetIntegeri_v(name, binding, &value);
        return static_cast<GLuint>(value);
    };
    CHECK(at(GL_UNIFORM_BUFFER_BINDING, 0) == buffers[0]);
    CHECK(at(GL_UNIFORM_BUFFER_BINDING, 1) == buffers[1]);
    CHECK(at(GL_UNIFORM_BUFFER_START, 1) == 256);
    CHECK(at(GL_UNIFORM_BUFFER_BINDING, 2) == 0);
    CHECK(number(GL_UNIFORM_BUFFER_BINDING) == static_cast<GLint>(buffers[1]));
}

TEST_CASE_METHOD(Host, "Each viewport is a view of its own, and resizing one takes bounded memory") {
    const Scene scene = makeBusyScene();
    Engine engine(makeRenderer());
    engine.settle(scene);
    const auto instancesDrawn = [&](const Camera& camera, const Rectangle& viewport) {
        engine.renderer().resetStatistics();
        engine.draw(scene, camera, {0, viewport}, busySettings);
        return engine.renderer().statistics().instances;
    };
    const Camera aside = Camera::lookingAt({2, 1, 2}, {0, 0, 0});
    const std::uint64_t withShadows = instancesDrawn(flatCamera(), {0, 0, 64, 64});
    const std::uint64_t one = engine.renderer().statistics().liveBytes;
    const std::uint64_t asideWithShadows = instancesDrawn(aside, {0, 0, 16, 16});
    CHECK(instancesDrawn(flatCamera(), {0, 0, 64, 64}) < withShadows);
    CHECK(instancesDrawn(aside, {0, 0, 16, 16}) < asideWithShadows);

    for (int width = 17; width < 64; ++width) instancesDrawn(flatCamera(), {0, 0, width, 64});
    CHECK(engine.renderer().statistics().liveBytes < 6 * one);
    for (int frame = 0; frame < 70; ++frame) instancesDrawn(flatCamera(), {0, 0, 64, 64});
    CHECK(engine.renderer().statistics().liveBytes <= one);
}

TEST_CASE_METHOD(Host, "A headless engine gives the application's context back after every call") {
    const Scene scene = makeBusyScene();
    Engine inWindow(makeRenderer());
    const Image expected = inWindow.renderImage(scene, flatCamera(), busySettings);
    {
        Engine headless = makeEngine();
        CHECK(window.isCurrent());
        CHECK(countDifferent(headless.renderImage(scene, flatCamera(), busySettings), expected) == 0);
        CHECK(window.isCurrent());
        static_cast<void>(headless.renderer().createBuffer({.size = 16}));
        CHECK(window.isCurrent());
        checkError([&] { return headless.renderer().createTexture({.width = -1}); }, ErrorCode::InvalidArgument);
        CHECK_FALSE(listDevices().empty());
        CHECK(countDifferent(inWindow.renderImage(scene, flatCamera(), busySettings), expected) == 0);
    }
    CHECK(window.isCurrent());
    CHECK(countDifferent(inWindow.renderImage(scene, flatCamera(), busySettings), expected) == 0);
}

TEST_CASE("After a lost context the same scene draws on a new one, whose objects are left alone") {
    const Scene scene = makeBusyScene();
    auto host = std::make_unique<Host>();
    Engine engine(Host::makeRenderer());
    const Image before = engine.renderImage(scene, flatCamera(), busySettings);
    host.reset();

    host = std::make_unique<Host>();
    const GLuint own = makeFramebuffer(GL_RGBA8);
    engine.recover(Host::makeRenderer());
    CHECK(gl.IsFramebuffer(own) == GL_TRUE);
    CHECK(countDifferent(before, engine.renderImage(scene, flatCamera(), busySettings)) == 0);

    engine.renderer().abandon();
    host.reset();
    checkError([&] { engine.render(scene, flatCamera()); }, ErrorCode::Device, {"abandoned"});
    checkError([] { return Engine::onCurrentContext(HostWindow::find); }, ErrorCode::Device, {"no OpenGL context"});
}

} // namespace
} // namespace sheaf::test
