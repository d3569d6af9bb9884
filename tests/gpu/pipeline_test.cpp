#include "gpu/canvas.hpp"

namespace sheaf::test {
namespace {

constexpr RenderState anyDepth{.depthTest = DepthTest::Always};

TEST_CASE_METHOD(Canvas, "A uniform block reads its range of a buffer") {
    std::array<glm::vec4, 18> values{};
    values[0] = {red, 1};
    values[16] = {green, 1};
    values[17] = {blue, 0};
    const auto buffer = device->createBuffer({.data = bytes(values), .role = BufferRole::Uniforms});
    const auto summing = program("layout(std140) uniform Pair { vec4 first, second; };", "first + second");
    const auto drawWith = [&](const BufferRange& range) { fill(summing, {{"Pair", range}}, anyDepth); };

    checkError([&] { fill(summing); }, ErrorCode::InvalidArgument, {"Pair", "32 bytes"});
    checkError([&] { drawWith({buffer, 0, 16}); }, ErrorCode::InvalidArgument, {"Pair", "32 bytes"});
    checkError([&] { drawWith({buffer, 16, 32}); }, ErrorCode::InvalidArgument, {"multiple of 256"});
    checkError([&] { drawWith({buffer, 256, 48}); }, ErrorCode::InvalidArgument, {"inside"});
    drawWith({buffer, 256, 32});
    CHECK(colorAt(read()) == looks(green + blue));

    clear();
    device->setGlobal("Pair", BufferRange{buffer, 0, 32});
    fill(summing);
    CHECK(colorAt(read()) == looks(red));
}

TEST_CASE_METHOD(Canvas, "A buffer serves only in the role that it was made for") {
    const auto indices =
        device->createBuffer({.data = bytes(std::array<std::uint16_t, 12>{0, 1, 2}), .role = BufferRole::Indices});
    const DrawRange range{.count = 3};
    const auto misused = geometry(indices), indexed = geometry(corners, indices);
    checkError([&] { device->draw({flat, misused, {&range, 1}}); }, ErrorCode::InvalidArgument,
               {"indices", "vertices"});
    device->resizeBuffer(indices, 64);
    device->draw({flat, indexed, {&range, 1}, {&inGreen, 1}});
    CHECK(colorAt(read()) == looks(green));
}

TEST_CASE_METHOD(Canvas, "The stencil counts and masks") {
    const TextureFormat format = GENERATE(TextureFormat::Depth24Stencil8, TextureFormat::Depth32FloatStencil8);
    const auto withStencil = device->createTexture({16, 16, format});
    target = device->createTarget({{{color}}, {withStencil}});
    device->beginPass({.target = target, .clearColor = glm::vec4(black, 1), .clearDepth = 1, .clearStencil = 6});

    const auto leftHalf = program("vec4 left() { if (vPosition.x > 0.0) discard; return vec4(1.0); }", "left()");
    fill(leftHalf, {},
         {.depthTest = DepthTest::Always,
          .writeColor = glm::bvec4(false),
          .stencil = {.front = {.onPass = StencilChange::Increment}}});
    fill(flat, {inGreen}, {.depthTest = DepthTest::Always, .stencil = {.front = {StencilTest::Equal}, .reference = 7}});
    // The back's rules hold for a triangle that is wound the other way.
    fill(flat, {inRed},
         {.cull = CullMode::None,
          .frontIsClockwise = true,
          .depthTest = DepthTest::Always,
          .stencil = {.front = {StencilTest::Never}, .back = {StencilTest::NotEqual}, .reference = 1, .readMask = 1}});
    CHECK(colorAt(read(), -0.5) == looks(green));
    CHECK(colorAt(read(), 0.5) == looks(red));
}

TEST_CASE_METHOD(Canvas, "Channels that a draw does not write stay, and clears ignore that") {
    fill(flat, {{"tint", glm::vec4(1)}}, {.writeColor = {true, false, true, true}});
    CHECK(colorAt(read()) == looks(red + blue));
    device->beginPass({.target = target, .clearColor = glm::vec4(green, 1)});
    CHECK(colorAt(read()) == looks(green));
}

TEST_CASE_METHOD(Canvas, "Colours blend under, and by their least or greatest") {
    const auto [mode, expected] =
        GENERATE(std::pair(BlendMode::Under, glm::vec3(0.6, 0.5, 0)), std::pair(BlendMode::Min, glm::vec3(0.2, 0.1, 0)),
                 std::pair(BlendMode::Max, glm::vec3(0.5, 0.8, 0)));
    device->beginPass({.target = target, .clearColor = glm::vec4(0.5, 0.1, 0, 0.5)});
    fill(flat, {{"tint", glm::vec4(0.2, 0.8, 0, 1)}}, {.blend = mode});
    CHECK(colorAt(read()) == looks(expected));
}

TEST_CASE_METHOD(Canvas, "Each surface of a target blends in its own way, or that is refused") {
    const auto second = device->createTexture({16, 16});
    target = device->createTarget({{{color}, {second}}});
    const Shader vertex({"both.vert", passPosition});
    const Shader fragment({"both.frag", "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
                                        "void main() { a = b = vec4(0.5, 0.5, 0.0, 1.0); }"});
    const auto both = device->createProgram({&vertex, &fragment});
    device->beginPass({.target = target, .clearColor = glm::vec4(0.25, 0, 1, 1)});
    const auto drawBoth = [&] {
        fill(both, {}, {.blend = BlendMode::Add, .blendEachSurface = {{{}, BlendMode::Multiply}}});
    };
    if (!device->capabilities().blendEachSurface) return checkError(drawBoth, ErrorCode::Unsupported, {"each surface"});
    drawBoth();
    CHECK(colorAt(device->readPixels(target, 0)) == looks({0.75, 0.5, 1}));
    CHECK(colorAt(device->readPixels(target, 1)) == looks({0.125, 0, 0}));

    device->beginPass({.target = target, .clearColor = glm::vec4(0.25, 0, 1, 1)});
    fill(both, {}, {.blend = BlendMode::Add});
    CHECK(colorAt(device->readPixels(target, 1)) == looks({0.75, 0.5, 1}));
}

TEST_CASE_METHOD(Canvas, "A pass resolves its samples when it ends, and alpha can choose how many are covered") {
    const auto samples = device->createTexture({.width = 16, .height = 16, .samples = 4});
    const auto multisampled = device->createTarget({{{samples}}});
    device->beginPass({.target = multisampled,
                       .clearColor = glm::vec4(black, 1),
                       .storeColor = Contents::Discard,
                       .resolveInto = target});
    fill(flat, {{"tint", glm::vec4(white, 0.5)}}, {.alphaToCoverage = true});
    if (GENERATE(false, true)) device->endPass();
    CHECK(colorAt(read()) == looks(white / 2.f));
    checkError([&] { fill(flat); }, ErrorCode::InvalidArgument, {"beginPass"});
}

TEST_CASE_METHOD(Canvas, "Discarding within a viewport spares the rest of the target") {
    fill(flat, {inRed});
    device->beginPass(
        {.target = target, .viewport = {0, 0, 8, 16}, .loadColor = Contents::Discard, .storeDepth = Contents::Discard});
    fill(flat, {inGreen}, anyDepth);
    CHECK(colorAt(read(), -0.5) == looks(green));
    CHECK(colorAt(read(), 0.5) == looks(red));
}

TEST_CASE_METHOD(Canvas, "Compressed blocks are sampled, or their format is refused by name") {
    struct Block {
        TextureFormat format;
        std::vector<std::uint8_t> bytes;
        glm::vec3 color;
    };
    // Each is of one colour, worked out from its format's specification.
    const Block block =
        GENERATE(Block{TextureFormat::Bc1, {0xE0, 0x07, 0, 0, 0, 0, 0, 0}, green},
                 Block{TextureFormat::Bc3Srgb, {255, 0, 0, 0, 0, 0, 0, 0, 0x00, 0x80, 0, 0, 0, 0, 0, 0}, red * 0.231f},
                 Block{TextureFormat::Bc5, {51, 0, 0, 0, 0, 0, 0, 0, 204, 0, 0, 0, 0, 0, 0, 0}, {0.2, 0.8, 0}},
                 Block{TextureFormat::Bc7, {0xC0, 0xFF, 0x1F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, red},
                 Block{TextureFormat::Etc2Rgb, {0x00, 0x00, 0xFF, 0, 0, 0, 0, 0}, blue},
                 Block{TextureFormat::Astc4x4,
                       {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0xFF, 0xFF},
                       yellow});
    const bool isArray = GENERATE(false, true);
    const std::string_view name = traitsOf(block.format).name;
    CAPTURE(name, isArray);
    int width = 6;
    const auto create = [&] {
        return device->createTexture({width, 4, block.format, isArray ? TextureKind::Array : TextureKind::Flat, 2, 0});
    };
    if (!device->capabilities().supports(block.format)) return checkError(create, ErrorCode::Unsupported, {name});
    if (!device->capabilities().partialBlocks) {
        checkError(create, ErrorCode::Unsupported, {"multiples of 4"});
        width = 8;
    }

    const auto texture = create();
    const TextureSurface surface{texture, 0, isArray ? 1 : 0};
    device->updateTexture(surface, {4, 0, width - 4, 4}, bytes(block.bytes));
    checkError([&] { device->updateTexture(surface, {2, 0, 4, 4}, bytes(block.bytes)); }, ErrorCode::InvalidArgument,
               {"blocks"});
    checkError([&] { device->generateMipmaps(surface); }, ErrorCode::InvalidArgument, {"compressed"});
    const auto fetching = isArray ? program("uniform sampler2DArray map;", "texelFetch(map, ivec3(5, 1, 1), 0)")
                                  : program("uniform sampler2D map;", "texelFetch(map, ivec2(5, 1), 0)");
    fill(fetching, {{"map", SampledTexture{texture, device->sampler({})}}});
    CHECK(colorAt(read()) == looks(block.color));
}

TEST_CASE_METHOD(Canvas, "A program that was only started works when it is used, or has its error then") {
    const Shader vertex({"started.vert", passPosition});
    const Shader good({"good.frag", "uniform vec4 tint; out vec4 color; void main() { color = tint; }"});
    const Shader bad({"bad.frag", "out vec4 color;\nvoid main() { color = brokenOnPurpose; }"});
    const auto working = device->startProgram({&vertex, &good}), broken = device->startProgram({&vertex, &bad});
    checkError([&] { fill(broken); }, ErrorCode::Shader, {"bad.frag:2", "brokenOnPurpose"});
    fill(working, {inGreen});
    CHECK(device->isCompiled(working));
    CHECK(colorAt(read()) == looks(green));
}

} // namespace
} // namespace sheaf::test
