#include "gpu/canvas.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <cstdlib>
#include <cstring>

using namespace sheaf;
using namespace sheaf::test;

TEST_CASE("The tests run on the tier and the driver that they are meant for") {
    const char* tier = std::getenv("SHEAF_GL");
    const std::string wanted = tier ? tier : "4.5";
    const Capabilities device = makeRenderer()->capabilities();
    CHECK(device.api == (wanted == "es3.0" ? "OpenGL ES 3.0" : "OpenGL " + wanted));
    if (const char* driver = std::getenv("SHEAF_TEST_DRIVER")) CHECK(device.device.find(driver) != std::string::npos);
    // The lower tiers have it only by extensions, which most runs hide.
    if (wanted == "4.5" || std::getenv("MESA_EXTENSION_OVERRIDE")) CHECK(device.multiDraw == (wanted == "4.5"));
}

TEST_CASE("Devices can be listed and chosen") {
    const std::vector<DeviceInfo> devices = listDevices();
    REQUIRE_FALSE(devices.empty());
    CHECK(std::ranges::is_sorted(devices, {}, &DeviceInfo::software));
    const int last = static_cast<int>(devices.size()) - 1;
    CHECK(createHeadlessRenderer({}, last)->capabilities().software == devices.back().software);
    checkError([&] { return createHeadlessRenderer({}, last + 1); }, ErrorCode::Device, {devices[0].name});
}

TEST_CASE_METHOD(Canvas, "A per-draw uniform wins over a global one, for that draw only") {
    device->setGlobal("tint", glm::vec4(blue, 1));
    fill(flat, {inRed});
    CHECK(colorAt(read()) == looks(red));
    clear();
    fill(flat);
    CHECK(colorAt(read()) == looks(blue));
    clear();
    checkError([&] { fill(flat, {{"tint", glm::vec3(1)}}); }, ErrorCode::InvalidArgument, {"tint", "4 numbers"});
}

TEST_CASE_METHOD(Canvas, "Redundant state changes are skipped") {
    fill(flat, {inRed});
    device->resetStatistics();
    fill(flat, {inRed});
    CHECK(device->statistics().stateChanges == 0);
    fill(flat, {inGreen});
    CHECK(device->statistics().stateChanges == 1);
    CHECK(device->statistics().drawCalls == 2);
    CHECK(device->statistics().triangles == 2);
}

TEST_CASE_METHOD(Canvas, "Depth, cull and blend state apply") {
    fill(flat, {inRed, {"depth", 0.5}});
    glm::vec3 expected = red;
    SECTION("behind") {
        fill(flat, {inGreen, {"depth", 0.7}});
    }
    SECTION("culled") {
        fill(flat, {inGreen}, {.cull = CullMode::Front});
    }
    SECTION("wound the other way") {
        fill(flat, {inGreen}, {.frontIsClockwise = true});
    }
    SECTION("in front") {
        fill(flat, {inGreen});
        expected = green;
    }
    SECTION("blended in linear light") {
        fill(flat, {{"tint", glm::vec4(green, 0.25f)}}, {.blend = BlendMode::Alpha});
        expected = {0.75, 0.25, 0};
    }
    SECTION("added") {
        fill(flat, {inGreen}, {.blend = BlendMode::Add});
        expected = yellow;
    }
    CHECK(colorAt(read()) == looks(expected));
}

TEST_CASE_METHOD(Canvas, "A strip restarts at the largest index") {
    const std::array<float, 16> points{-1, -1, -0.5, -1, -1, 1, -0.5, 1, 0.5, -1, 1, -1, 0.5, 1, 1, 1};
    const auto positions = device->createBuffer({bytes(points)});
    const auto indices = device->createBuffer(
        {.data = bytes(std::array<std::uint16_t, 9>{0, 1, 2, 3, 0xFFFF, 4, 5, 6, 7}), .role = BufferRole::Indices});
    const auto strips = geometry(positions, indices);
    const DrawRange range{.count = 9};
    device->draw({flat, strips, {&range, 1}, {&inRed, 1}, Topology::TriangleStrip, {.cull = CullMode::None}});
    const Image picture = read();
    CHECK(colorAt(picture, -0.75) == looks(red));
    CHECK(colorAt(picture, 0) == looks(black));
    CHECK(colorAt(picture, 0.75) == looks(red));
}

TEST_CASE_METHOD(Canvas, "Points and lines are drawn, from a buffer that was partly updated and resized") {
    const auto positions = device->createBuffer({bytes(std::array<float, 6>{9, 9, -1, -0.55f, 1, -0.55f})});
    const auto shapes = geometry(positions);
    device->updateBuffer(positions, 0, bytes(std::array{0.5f, 0.5f}));
    device->resizeBuffer(positions, 4096);
    const DrawRange point{.count = 1}, line{.count = 2, .first = 1};
    device->draw({flat, shapes, {&point, 1}, {&inRed, 1}, Topology::Points});
    device->draw({flat, shapes, {&line, 1}, {&inGreen, 1}, Topology::Lines});
    const Image picture = read();
    CHECK(colorAt(picture, 0.5, 0.5) == looks(red));
    CHECK(colorAt(picture, 0, -0.55) == looks(green));
    CHECK(colorAt(picture) == looks(black));
}

TEST_CASE_METHOD(Canvas, "Ranges honour their base vertex and first instance on every tier") {
    const auto positions =
        device->createBuffer({bytes(std::array<float, 12>{-1, -1, 0, -1, -1, 3, 0, -1, 1, -1, 1, 3})});
    const auto indices =
        device->createBuffer({.data = bytes(std::array<std::uint32_t, 3>{0, 1, 2}), .role = BufferRole::Indices});
    const auto instances = device->createBuffer({.usage = BufferUsage::Dynamic});
    const std::array<float, 4> tints{1, 0, 0, 1};
    std::memcpy(device->mapBuffer(instances, sizeof tints).data(), tints.data(), sizeof tints);
    device->unmapBuffer(instances);
    const auto halves = device->createGeometry(
        {.streams = {{positions, {8, {{0, 2}}}}}, .indices = indices, .instanceLayout = {8, {{1, 2}}}});
    const auto tinted = program("", "vec4(vPosition, 0.0, 1.0)", R"(
        layout(location = 0) in vec2 position; layout(location = 1) in vec2 tint; out vec2 vPosition;
        void main() { vPosition = tint; gl_Position = vec4(position, 0.0, 1.0); })");
    const std::array<DrawRange, 2> ranges{{{.count = 3, .firstInstance = 1}, {.count = 3, .baseVertex = 3}}};
    device->resetStatistics();
    device->draw({.program = tinted, .geometry = halves, .ranges = ranges, .instances = instances});
    CHECK(device->statistics().drawCalls == (device->capabilities().multiDraw ? 1 : 2));
    CHECK(colorAt(read(), -0.8, -0.8) == looks(green));
    CHECK(colorAt(read(), 0.8, -0.8) == looks(red));
}

TEST_CASE_METHOD(Canvas, "Images upload upright, whatever their layout") {
    const auto textured = program("uniform sampler2D map;", "texture(map, vPosition / 2.0 + 0.5)");
    const auto show = [&](const Image& source, MapContent content = MapContent::Color) {
        const auto texture = createTexture(*device, source, content);
        clear();
        fill(textured, {{"map", SampledTexture{texture, device->sampler({{.magnify = Filter::Nearest}})}}});
        return read();
    };
    const Image column = show({{1, 2, 3}, bytes(std::array<std::uint8_t, 6>{255, 0, 0, 0, 0, 255})});
    CHECK(colorAt(column, 0, 0.5) == looks(red));
    CHECK(colorAt(column, 0, -0.5) == looks(blue));

    const Image grey({1, 1, 1}, bytes(std::array<std::uint8_t, 1>{128}));
    CHECK(colorAt(show(grey)) == looks(glm::vec3(0.216f)));
    CHECK(colorAt(show(grey, MapContent::Data)) == looks(glm::vec3(0.502f)));
    CHECK(show(grey, MapContent::Opacity).pixel(8, 8).a == Approx(0.502).margin(0.005));
    CHECK(colorAt(show({{1, 1, 1, ChannelType::UInt16}, bytes(std::array<std::uint16_t, 1>{0x8080})})) ==
          looks(glm::vec3(0.216f)));
    CHECK(colorAt(show({{1, 1, 3, ChannelType::Float32}, bytes(std::array{0.5f, 0.25f, 0.f})})) ==
          looks({0.5, 0.25, 0}));

    const int tooWide = device->capabilities().maxTextureSize + 1;
    CHECK(colorAt(show({{tooWide, 1, 1}, std::vector(tooWide, std::byte{128})})) == looks(glm::vec3(0.216f)));
}

TEST_CASE_METHOD(Canvas, "A cube texture is read by direction") {
    const auto cube = device->createTexture({1, 1, TextureFormat::Rgba8, TextureKind::Cube});
    for (int face = 0; face < 6; ++face)
        device->updateTexture({cube, 0, face}, {}, bytes(std::array{glm::u8vec4(51 * face, 0, 0, 255)}));
    const auto sky = program("uniform samplerCube map;", "texture(map, vec3(0.0, -1.0, 0.0))");
    fill(sky, {{"map", SampledTexture{cube, device->sampler({{.mipmaps = MipFilter::None}})}}});
    CHECK(colorAt(read()) == looks({0.6, 0, 0}));
}

TEST_CASE_METHOD(Canvas, "A geometry stage runs, or is refused where the device has none") {
    const Shader vertex({"point.vert", "void main() { gl_Position = vec4(0.0); }"});
    const Shader fragment({"red.frag", "out vec4 color; void main() { color = vec4(1.0, 0.0, 0.0, 1.0); }"});
    const Shader spread({"spread.geom", R"(layout(points) in; layout(triangle_strip, max_vertices = 3) out;
        void main() { for (int i = 0; i < 3; ++i) { gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); EmitVertex(); } })"});
    const auto create = [&] { return device->createProgram({&vertex, &fragment, &spread}); };
    if (!device->capabilities().geometryShaders) return checkError(create, ErrorCode::Unsupported, {"spread.geom"});
    const auto spreading = create();
    const DrawRange range{.count = 1};
    device->draw({spreading, triangle, {&range, 1}, {}, Topology::Points});
    CHECK(colorAt(read()) == looks(red));
}

TEST_CASE_METHOD(Canvas, "A shader error names the included file and its line") {
    const Shader vertex({"test.vert", passPosition});
    const Shader fragment({"main.frag", "#version 330 core\nout vec4 color;\n#include \"lib.glsl\"\nvoid main() {}"},
                          [](std::string_view, const std::string&) {
                              return Shader::File{"lib.glsl", "\nfloat f() { return brokenOnPurpose; }"};
                          });
    checkError([&] { return device->createProgram({&vertex, &fragment}); }, ErrorCode::Shader,
               {"lib.glsl:2", "brokenOnPurpose"});
}

TEST_CASE_METHOD(Canvas, "Misuse is an error, and the device goes on working") {
    const BufferId stale = [&] {
        const auto gone = device->createBuffer({.size = 8});
        return BufferId(gone);
    }();
    const auto successor = device->createBuffer({.size = 8});
    const std::array<std::byte, 8> eight{};
    const DrawRange tooLong{.count = 4};
    checkError([&] { device->updateBuffer(stale, 0, eight); }, ErrorCode::StaleHandle, {"buffer"});
    checkError([&] { device->updateBuffer(successor, 1, eight); }, ErrorCode::InvalidArgument);
    checkError([&] { device->updateTexture({color}, {}, eight); }, ErrorCode::InvalidArgument, {"1024 bytes"});
    checkError([&] { device->draw({flat, triangle, {&tooLong, 1}}); }, ErrorCode::InvalidArgument, {"3 vertices"});
    checkError([&] { return device->createTexture({1 << 20, 1}); }, ErrorCode::LimitExceeded);
    clear();
    fill(flat, {inGreen});
    CHECK(colorAt(read()) == looks(green));
}

TEST_CASE("Two devices take turns on one thread, and objects may outlive theirs") {
    Canvas first;
    const Canvas second;
    first.fill(first.flat, {inRed});
    second.fill(second.flat, {inGreen});
    CHECK(colorAt(first.read()) == looks(red));
    first.device.reset();
    CHECK(colorAt(second.read()) == looks(green));
}
