#include "gpu/gl/host.hpp"

#include <map>
#include <set>
#include <utility>

// Each test swaps a few of the driver's functions for ones that behave as another driver does.
namespace sheaf::test {
namespace {

template <class Function>
std::pair<const std::string_view, GetProcAddress::Function> swapped(std::string_view name, Function function) {
    return {name, reinterpret_cast<GetProcAddress::Function>(function)};
}

using Swaps = std::map<std::string_view, GetProcAddress::Function>;

std::unique_ptr<IRenderer> rendererWith(const Swaps& wanted, const GlOptions& options = {}) {
    static Swaps swaps;
    swaps = wanted;
    const auto find = [](const char* name) { return swaps.contains(name) ? swaps.at(name) : HostWindow::find(name); };
    return createHostRenderer(find, options);
}

/// A format with no samples leaves the answer as it was.
void GLAD_API_PTR denyFloatSamples(GLenum target, GLenum format, GLenum name, GLsizei count, GLint* values) {
    if (format != GL_RGBA16F) gl.GetInternalformativ(target, format, name, count, values);
}

TEST_CASE_METHOD(Host, "Where floats cannot be multisampled, glass and blended parts still draw, with smooth edges") {
    Engine engine(rendererWith({swapped("glGetInternalformativ", denyFloatSamples)}));
    const Capabilities& device = engine.renderer().capabilities();
    // Until OpenGL 4.2, every format but those of integers has all samples.
    CHECK(device.maxSamplesOf(TextureFormat::Rgba16Float) == (gl.GetInternalformativ ? 1 : device.maxSamples));

    const bool hasGlass = GENERATE(false, true);
    Scene scene;
    scene.add({square(1.2f), unlit({0, 1, 0, 1})}, {.transform = Transform::lookingAt({}, {0, 0, -1}, {0.2, 1, 0})});
    scene.add({square(0.3f), unlit({1, 0, 0, 0.5})}, {.transform = at(-0.3, 0, 1)});
    const auto glass = matte();
    glass->set("transmission", 1).set("roughness", 0).set("metallic", 0);
    if (hasGlass) scene.add({square(0.3f), glass}, {.transform = at(0.3, 0, 1)});
    RenderSettings settings = plainSettings();
    settings.antiAliasing = AntiAliasing::Msaa;
    const Image picture = engine.renderImage(scene, flatCamera(), settings);
    CHECK(colorAt(picture, -0.3) == looks({0.5, 0.5, 0}));
    CHECK(colorAt(picture, 0.3) == looks(green, 0.05));
    settings.antiAliasing = AntiAliasing::None;
    CHECK(countDifferent(picture, engine.renderImage(scene, flatCamera(), settings), 20) > 40);
}

struct StrayError {
    static inline GLenum pending = GL_NO_ERROR;

    static GLenum GLAD_API_PTR take() {
        return pending != GL_NO_ERROR ? std::exchange(pending, GL_NO_ERROR) : gl.GetError();
    }
};

TEST_CASE_METHOD(Host, "An earlier error of the driver is not blamed on an allocation") {
    const auto device = rendererWith({swapped("glGetError", StrayError::take)});
    const RendererScope scope(*device);
    StrayError::pending = GL_INVALID_ENUM;
    CHECK_NOTHROW(device->createBuffer({.size = 16}));
    StrayError::pending = GL_INVALID_OPERATION;
    CHECK_NOTHROW(device->createTexture({}));
    StrayError::pending = GL_OUT_OF_MEMORY;
    checkError([&] { return device->createTexture({}); }, ErrorCode::Device, {"out of memory in earlier work"});
}

void GLAD_API_PTR reportNoClock(GLenum /*target*/, GLenum /*name*/, GLint* bits) {
    *bits = 0;
}

TEST_CASE_METHOD(Host, "A driver whose clock has no bits is not asked the time") {
    const auto device = rendererWith({swapped("glGetQueryiv", reportNoClock), {"glQueryCounter", nullptr}});
    CHECK_FALSE(device->capabilities().timers);
    CHECK_FALSE(device->timeOf(device->markTime()));
}

/// As OpenGL allows before 4.4.
void GLAD_API_PTR blitAsStored(GLint x0, GLint y0, GLint x1, GLint y1, GLint toX0, GLint toY0, GLint toX1, GLint toY1,
                               GLbitfield mask, GLenum filter) {
    gl.Disable(GL_FRAMEBUFFER_SRGB);
    gl.BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter);
    gl.Enable(GL_FRAMEBUFFER_SRGB);
}

TEST_CASE_METHOD(Host, "The mipmaps of an sRGB layer average light, also where blits do not") {
    std::unique_ptr<IRenderer> device = makeRenderer();
    if (device->capabilities().api == "OpenGL 3.3") {
        device.reset();
        device = rendererWith({swapped("glBlitFramebuffer", blitAsStored)});
    }
    const auto layers = device->createTexture({4, 4, TextureFormat::Srgb8Alpha8, TextureKind::Array, 2, 0});
    std::array<glm::u8vec4, 16> stripes{};
    for (std::size_t i = 0; i < stripes.size(); ++i)
        stripes[i] = i % 2 == 0 ? glm::u8vec4(255) : glm::u8vec4(0, 0, 0, 255);
    device->updateTexture({layers, 0, 1}, {}, std::as_bytes(std::span(stripes)));
    device->generateMipmaps({layers, 0, 1});
    for (const int level : {1, 2}) {
        const auto target = device->createTarget({{{layers, level, 1}}});
        CHECK(255 * device->readPixels(target).pixel(0, 0).r == Approx(188).margin(1.5));
    }
}

/// ANGLE on Metal or Direct3D, as far as two of its extensions go.
struct PretendAngle {
    static constexpr std::array extensions{"GL_ANGLE_base_vertex_base_instance", "GL_ANGLE_provoking_vertex"};
    static inline GLenum provokingVertex = GL_LAST_VERTEX_CONVENTION;
    /// The provoking vertex of each draw, and the ranges of the last multi-draw.
    static inline std::vector<GLenum> draws;
    static inline std::vector<std::array<std::size_t, 5>> ranges;

    static const GLubyte* GLAD_API_PTR nameExtension(GLenum list, GLuint index) {
        return index < extensions.size() ? reinterpret_cast<const GLubyte*>(extensions[index])
                                         : gl.GetStringi(list, index);
    }
    static void GLAD_API_PTR setProvokingVertex(GLenum vertex) { provokingVertex = vertex; }
    static void GLAD_API_PTR drawOne(GLenum, GLint, GLsizei, GLsizei) { draws.push_back(provokingVertex); }
    static void GLAD_API_PTR drawMany(GLenum, const GLsizei* counts, GLenum, const void* const* offsets,
                                      const GLsizei* instances, const GLint* vertices, const GLuint* firstInstances,
                                      GLsizei count) {
        draws.push_back(provokingVertex);
        ranges.clear();
        for (GLsizei i = 0; i < count; ++i)
            ranges.push_back({std::size_t(counts[i]), std::size_t(instances[i]),
                              reinterpret_cast<std::size_t>(offsets[i]), std::size_t(vertices[i]), firstInstances[i]});
    }
};

TEST_CASE_METHOD(
    Host, "On ANGLE, batches are one call, and only shaders that allow it take flat values from the first vertex") {
    Engine engine(
        rendererWith({swapped("glGetStringi", PretendAngle::nameExtension),
                      swapped("glProvokingVertexANGLE", PretendAngle::setProvokingVertex),
                      swapped("glDrawArraysInstanced", PretendAngle::drawOne),
                      swapped("glMultiDrawElementsInstancedBaseVertexBaseInstanceANGLE", PretendAngle::drawMany)},
                     {isEs ? GlTier::Es30 : GlTier::Gl33}));
    Scene scene;
    const auto material = unlit({green, 1});
    scene.add({square(), material});
    scene.add({square(0.5f), material});
    PretendAngle::draws.clear();
    engine.draw(scene, flatCamera(), {0, {0, 0, 64, 64}}, plainSettings());

    // The parts, and then the triangle that shows the picture.
    CHECK(PretendAngle::draws == std::vector<GLenum>{GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION});
    using Ranges = std::vector<std::array<std::size_t, 5>>;
    CHECK(PretendAngle::ranges == Ranges{{6, 1, 0, 0, 0}, {6, 1, 24, 0, 1}});
    engine.render(scene, flatCamera(), plainSettings());
    CHECK(PretendAngle::provokingVertex == GL_LAST_VERTEX_CONVENTION);
}

struct Invalidations {
    static inline std::set<GLenum> ofSamples;

    static void GLAD_API_PTR note(GLenum /*target*/, GLsizei count, const GLenum* attachments) {
        GLint samples = 0;
        gl.GetIntegerv(GL_SAMPLES, &samples);
        if (samples > 1) ofSamples.insert(attachments, attachments + count);
    }
};

TEST_CASE_METHOD(Host, "A tiled GPU is told that it need not keep a frame's samples") {
    Engine engine(rendererWith({swapped("glInvalidateFramebuffer", Invalidations::note)}));
    Scene scene;
    scene.add({square(), matte()});
    engine.render(scene, flatCamera(), {.width = 64, .height = 64});
    CHECK(Invalidations::ofSamples == std::set<GLenum>{GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT});
}

struct CountedMaps {
    static inline int count = 0;

    static void* GLAD_API_PTR map(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
        ++count;
        return gl.MapBufferRange(target, offset, size, access);
    }
};

TEST_CASE_METHOD(Host, "A frame maps no more buffers for many batches than for one") {
    Engine engine(rendererWith({swapped("glMapBufferRange", CountedMaps::map)}));
    const auto mapsFor = [&](int batches) {
        Scene scene;
        for (int batch = 0; batch < batches; ++batch) {
            // Images of different sizes cannot share a batch.
            const auto material = unlit(glm::vec4(1));
            const ImageFormat format{2 << batch, 2};
            material->setTexture("baseColorMap",
                                 {std::make_shared<Image>(format, std::vector<std::byte>(format.totalBytes()))});
            for (const float side : {0.1f, 0.2f}) scene.add({square(side), material});
        }
        engine.render(scene, flatCamera(), plainSettings());
        CountedMaps::count = 0;
        engine.render(scene, flatCamera(), plainSettings());
        return CountedMaps::count;
    };
    CHECK(mapsFor(6) == mapsFor(1));
}

} // namespace
} // namespace sheaf::test
