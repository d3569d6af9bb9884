#include "frame/reference_scenes.hpp"
#include "support/block_font.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>
#include <random>

// Labels, overlays and the axis gizmo. The picture is 64 pixels wide, so `flatCamera` has 32 in a metre.
namespace sheaf::test {
namespace {

constexpr glm::vec4 redInk(1, 0, 0, 1), greenInk(0, 1, 0, 1), blueInk(0, 0, 1, 1);

glm::vec3 inkAt(const Image& picture, int x, int y) {
    return srgbToLinear(glm::vec3(picture.pixel(x, y)));
}

/// The sum of each channel over the picture: the area in pixels that is painted in it.
glm::dvec3 totalInk(const Image& picture) {
    glm::dvec3 sum(0);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) sum += inkAt(picture, x, y);
    return sum;
}

/// With no `Scene`.
struct OverlayStage : Stage {
    OverlayStage() { settings.overlay = overlay; }

    /// What has been added since the last call.
    Image drawAndClear() {
        Image picture = draw();
        overlay->clear();
        return picture;
    }

    std::shared_ptr<Overlay> overlay = std::make_shared<Overlay>();
    std::shared_ptr<BlockFont> blocks = std::make_shared<BlockFont>();
};

struct LabelStudio : Studio {
    /// A red wall over the left half of the picture.
    NodeId addWall(double z) {
        return scene.add({square(4), unlit(redInk)}, {.transform = Transform::at(place + glm::dvec3(-2, 0, z))});
    }

    TextStyle style{.size = 16, .color = greenInk, .font = std::make_shared<BlockFont>()};
    glm::dvec3 place{0};
};

TEST_CASE_METHOD(OverlayStage, "An overlay is exact, in order and in one draw, however the picture is made") {
    const glm::vec3 orange = srgbToLinear(glm::vec3(250, 120, 20) / 255.f);
    overlay->rectangle({{4, 8}, {20, 10}}, {{orange, 1}});
    overlay->text("x x", {16, 12}, {.size = 8, .color = blueInk, .font = blocks});
    overlay->rectangle({{36, 12}, {10, 10}}, {{1, 0, 0, 0.5}});
    const Image plain = draw();
    CHECK(device->statistics().drawCalls == 1);
    CHECK(plain.pixel(4, 8) * 255.f == Near(glm::vec4(250, 120, 20, 255), 0.01));
    CHECK(inkAt(plain, 3, 8) == black);
    CHECK(inkAt(plain, 4, 7) == black);
    CHECK(inkAt(plain, 16, 12) == blue);
    CHECK(inkAt(plain, 23, 19) == blue);
    CHECK(inkAt(plain, 24, 19) == black);
    CHECK(inkAt(plain, 36, 12) == looks({0.5, 0, 0.5}));

    settings.exposure = 8;
    settings.toneMapping = ToneMapping::Aces;
    settings.antiAliasing = AntiAliasing::Fxaa;
    settings.supersampling = 2;
    CHECK(countDifferent(draw(), plain) == 0);

    settings.pixelRatio = 2;
    const Image dense = draw();
    CHECK(inkAt(dense, 8, 16) == looks(orange));
    CHECK(inkAt(dense, 47, 39) == blue);
    CHECK(inkAt(dense, 48, 39) == black);

    settings.pixelRatio = 1;
    settings.background = Background::transparent();
    CHECK(draw().pixel(44, 20) == Near(glm::vec4(1, 0, 0, 0.5), 0.01));
}

TEST_CASE_METHOD(OverlayStage, "Shapes and lines cover their areas") {
    constexpr double pi = std::numbers::pi;
    const auto painted = [&] { return Approx(totalInk(drawAndClear()).r).epsilon(0.01); };
    overlay->rectangle({{10.3, 20.6}, {30, 12.5}}, {.rotationDegrees = 25});
    CHECK(painted() == 375);
    overlay->rectangle({{10.3, 20.6}, {30, 20}}, {.cornerRadius = 6});
    CHECK(painted() == 600 - (4 - pi) * 36);
    overlay->rectangle({{10, 20}, {30, 20}}, {.strokeWidth = 2});
    CHECK(painted() == 600 - 26 * 16);
    overlay->circle({32, 32}, 20, {.strokeWidth = 3});
    CHECK(painted() == pi * (400 - 289));
    overlay->line({10, 10}, {40, 50}, {.width = 4});
    CHECK(painted() == 200 + 4 * pi);

    // A translucent loop is no darker at its joints.
    const std::array<glm::vec2, 5> loop{{{12, 12}, {52, 12}, {52, 52}, {12, 52}, {12, 12}}};
    overlay->polyline(loop, {{1, 0, 0, 0.5}, 8});
    CHECK(painted() == (48 * 48 - (4 - pi) * 16 - 32 * 32) / 2);

    overlay->rectangle({{0, 0}, {64, 32}}, {.color = redInk, .endColor = blueInk});
    overlay->rectangle({{12, 46}, {40, 4}}, {.color = greenInk, .rotationDegrees = 45});
    const Image picture = draw();
    CHECK(inkAt(picture, 40, 7) == looks({1 - 7.5 / 32, 0, 7.5 / 32}));
    CHECK(inkAt(picture, 42, 58) == green);
}

TEST_CASE_METHOD(OverlayStage, "A glyph covers the area of its outline, at any size") {
    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution(0.f, 1.f)(random); };
    for (int round = 0; round < 12; ++round) {
        // A parabola encloses two thirds of its triangle.
        const glm::vec2 from(0.3f * any(), any()), control(any(), 1.4f + 0.4f * any()), to(1 - 0.3f * any(), any());
        const auto font = std::make_shared<BlockFont>();
        font->block = {{{from, control, to}}};
        font->block.addLine(to, from);
        const auto size = static_cast<float>(8 + 3 * round);
        overlay->text("x", {8, 62}, {.size = size, .anchor = TextAnchor::BaselineLeft, .font = font});
        const float triangle = glm::length(glm::cross(glm::vec3(control - from, 0), glm::vec3(to - from, 0))) / 2;
        CHECK(totalInk(drawAndClear()).r == Approx(triangle * 2 / 3 * size * size).epsilon(0.005).margin(0.7));
    }

    // The corner of a glyph of 2,000 pixels is square, and that of its halo is round.
    overlay->text("x", {32, 32}, {.size = 2000, .color = redInk, .font = blocks, .halo = {greenInk, 0.01f}});
    const glm::dvec3 corner = totalInk(drawAndClear());
    CHECK(corner.r == Approx(32 * 32).margin(1));
    CHECK(corner.g == Approx(2 * 32 * 20 + std::numbers::pi * 100).margin(3));

    // A pen's path is not filled.
    const auto pen = std::make_shared<BlockFont>();
    pen->block.penRadius = 0.05f;
    overlay->text("x", {12, 12}, {.size = 40, .font = pen});
    CHECK(totalInk(drawAndClear()).r == Approx(44 * 44 - (4 - std::numbers::pi) * 4 - 36 * 36).margin(2));
}

TEST_CASE_METHOD(OverlayStage, "Sprites show a part of an image, tinted, mirrored or turned") {
    const auto quarters = image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 0}});
    overlay->sprite(quarters, {{0, 0}, {16, 16}}, {.isSmooth = false});
    overlay->sprite(quarters, {{16, 0}, {16, 16}}, {.isMirrored = true});
    overlay->sprite(quarters, {{32, 0}, {16, 16}}, {.rotationDegrees = 90});
    overlay->sprite(quarters, {{48, 0}, {16, 16}}, {.tint = {1, 0.5, 1, 1}, .source = PixelArea{{1, 0}, {1, 1}}});
    const Image picture = drawAndClear();
    CHECK(device->statistics().drawCalls == 1);
    CHECK(inkAt(picture, 7, 7) == red);
    CHECK(inkAt(picture, 8, 7) == green);
    CHECK(inkAt(picture, 7, 8) == blue);
    CHECK(inkAt(picture, 16, 0) == green);
    CHECK(inkAt(picture, 32, 0) == blue);
    // Neither what lies beside the part nor the colour of a transparent texel creeps in.
    CHECK(inkAt(picture, 48, 15) == looks({0, 0.5, 0}));
    CHECK(inkAt(picture, 16, 8).r == 0);

    // Compressed blocks lie the other way up on the device. This one is red above and blue below.
    static constexpr std::array<std::uint8_t, 8> block{0, 0xF8, 0x1F, 0, 0, 0, 0x55, 0x55};
    const Blocks compressed{.width = 4, .height = 4, .levels = {std::as_bytes(std::span(block))}};
    overlay->sprite(std::make_shared<Image>(compressed), {{0, 0}, {16, 16}});
    // A fine pattern is averaged.
    std::vector<std::uint8_t> stripes(64 * 64);
    for (std::size_t i = 0; i < stripes.size(); i += 4) stripes[i] = 255;
    overlay->sprite(std::make_shared<Image>(ImageFormat{64, 64, 1}, std::as_bytes(std::span(stripes))),
                    {{32, 0}, {8, 8}});
    const Image others = drawAndClear();
    CHECK(inkAt(others, 8, 1) == red);
    CHECK(inkAt(others, 8, 14) == blue);
    CHECK(inkAt(others, 35, 3) == looks(glm::vec3(0.25), 0.02));
}

TEST_CASE_METHOD(OverlayStage, "A sprite follows its image, also one that is rendered, and lets go of it") {
    auto mirror = std::make_shared<Image>(ImageFormat{16, 16}, std::vector<std::byte>(16 * 16 * 4));
    RenderSettings behind = plainSettings();
    behind.background = Background::transparent();
    manager.submit(manager.addPart({square(1), unlit({0, 1, 0, 0.5})}), at(-0.5, 0.5));
    frames.renderToTexture(manager, {camera}, mirror, behind);
    overlay->sprite(mirror, {{0, 0}, {64, 64}}, {.isMirrored = true});
    const Image picture = draw();
    CHECK(inkAt(picture, 48, 16) == looks({0, 0.5, 0}));
    CHECK(inkAt(picture, 16, 16) == black);
    CHECK(inkAt(picture, 48, 48) == black);

    mirror->setPixels(std::vector(16 * 16 * 4, std::byte{255}));
    CHECK(inkAt(drawAndClear(), 16, 16) == white);
    const std::weak_ptr<Image> watched = std::exchange(mirror, nullptr);
    draw();
    CHECK(watched.expired());
}

TEST_CASE("An overlay refuses bad numbers, and stays as it was") {
    Overlay overlay;
    const auto refuses = [&](const auto& call, std::string_view word) {
        checkError(call, ErrorCode::InvalidArgument, {word});
    };
    refuses([&] { overlay.text("x", {NAN, 0}); }, "place");
    refuses([&] { overlay.text("x", {0, 0}, {.size = -1}); }, "size");
    refuses([&] { overlay.sprite(nullptr, {}); }, "image");
    refuses([&] { overlay.rectangle({{0, 0}, {-1, 1}}); }, "size");
    refuses([&] { overlay.circle({0, 0}, INFINITY); }, "radius");
    refuses([&] { overlay.line({0, 0}, {1, NAN}); }, "point");
    overlay.polyline({});
    CHECK(overlay.items().empty());
}

TEST_CASE_METHOD(LabelStudio, "Labels in the world are sized in metres, and hidden by what is in front") {
    place = {4e6, 0, -3e6};
    // Both see from -1 to 1 at the label.
    camera = Camera::lookingAt(
        place + glm::dvec3(0, 0, 10), place,
        GENERATE(Lens{.fovDegrees = 11.4212f}, Lens{.projection = Projection::Orthographic, .height = 2}));
    const NodeId flat = scene.add(Label::flat("xx", 0.5, style), {.transform = Transform::at(place)});
    CHECK(totalInk(draw()).g == Approx(32 * 16).margin(1));
    const Transform turned = Pose{place, glm::angleAxis(glm::radians(60.f), glm::vec3(0, 1, 0))};
    scene.setTransform(flat, turned);
    CHECK(totalInk(draw()).g == Approx(16 * 16).margin(2));
    scene.remove(flat);

    const NodeId facing = scene.add(Label::facing("xx", 0.5, style), {.transform = turned});
    CHECK(totalInk(draw()).g == Approx(32 * 16).margin(1));
    const NodeId wall = addWall(1);
    for (const AntiAliasing method : {AntiAliasing::Msaa, AntiAliasing::Accumulated}) {
        settings.antiAliasing = method;
        settings.supersampling = method == AntiAliasing::Msaa ? 2 : 1;
        settings.refinement.samples = 2;
        const Image picture = draw();
        CHECK(inkAt(picture, 29, 32) == red);
        CHECK(inkAt(picture, 34, 32) == green);
    }
    scene.remove(wall);
    scene.setTint(facing, {1, 0.5, 1, 1});
    CHECK(inkAt(draw(), 29, 32) == looks({0, 0.5, 0}));
}

TEST_CASE_METHOD(LabelStudio, "A label on a slanted surface is whole, and planes and fog act on it") {
    camera = Camera::lookingAt({1, -3, 1}, {0, 0, 0});
    settings.antiAliasing = AntiAliasing::Msaa;
    scene.add(Label::flat("x", 1.5, style));
    const Image alone = draw();
    const NodeId floor = scene.add({square(500), unlit({0, 0, 0, 1})});
    CHECK(totalInk(alone).g > 100);
    CHECK(countDifferent(draw(), alone, 2) == 0);
    scene.remove(floor);

    // One that stands on it is in front, though its origin is farther.
    const NodeId standing =
        scene.add(Label::facing("x", 0.3f, {.color = redInk, .font = style.font}), {.transform = at(0, 0.2, 0.1)});
    CHECK(inkAt(draw(), 32, 29) == red);
    scene.remove(standing);

    camera = flatCamera();
    settings.sectionPlanes = {{{0, 0, 0}, {1, 0, 0}}};
    settings.fog = {.density = std::log(2.f) / 10, .color = blue};
    const Image picture = draw();
    CHECK(inkAt(picture, 28, 32) == looks({0, 0.5, 0.5}));
    CHECK(inkAt(picture, 36, 32) == black);
}

TEST_CASE_METHOD(LabelStudio, "A pinned label keeps its size and offset, and can hide with its point") {
    camera = Camera::lookingAt({0, 0, 10}, {0, 0, 0});
    const auto label = Label::pinned("x", style, {.offset = {16, -8}});
    const NodeId node = scene.add(label, {.transform = at(-0.5, 0, -200)});
    addWall(0);
    const auto shows = [&] { return totalInk(draw()).g > 0; };
    const Image picture = draw();
    CHECK(totalInk(picture).g == Approx(256));
    CHECK(inkAt(picture, 40, 16) == green);
    CHECK(inkAt(picture, 55, 31) == green);
    scene.setPosition(node, {0, 0, 20});
    CHECK(!shows());

    label->setPin({.offset = {16, -8}, .hidesWithPoint = true});
    scene.setPosition(node, {-1, 0, -2});
    CHECK(!shows());
    scene.setPosition(node, {-1, 0, 0});
    CHECK(shows());
    settings.sectionPlanes = {{{0, 0, 0}, {-1, 0, 0}}};
    CHECK(!shows());
}

TEST_CASE_METHOD(OverlayStage, "The axis gizmo turns with the camera") {
    settings.axisGizmo = {.enabled = true, .size = 64};
    // The brightest channel on an arm, 10 pixels from the middle.
    const auto axisTowards = [&](int right, int down) {
        const glm::vec3 ink = inkAt(draw(), 32 + 10 * right, 32 + 10 * down);
        return ink == black ? '-' : ink.r > ink.g ? 'X' : ink.g > ink.b ? 'Y' : 'Z';
    };
    CHECK(axisTowards(1, 0) == 'X');
    CHECK(axisTowards(0, -1) == 'Y');
    CHECK(axisTowards(-1, 0) == '-');
    camera = Camera::lookingAt({10, 0, 0}, {0, 0, 0});
    CHECK(axisTowards(-1, 0) == 'Z');

    settings.axisGizmo = {true, AxisGizmo::Corner::TopRight, 32};
    CHECK(inkAt(draw(), 48, 16).r > 0.2f);
    settings.axisGizmo.size = NAN;
    checkError([&] { return draw(); }, ErrorCode::InvalidArgument, {"axisGizmo.size"});
}

TEST_CASE_METHOD(OverlayStage, "Tiles show the labels, the overlay and the gizmo of the whole picture") {
    add({square(1), unlit(redInk)}, at(-0.5, 0.5, 1));
    // The points of the two pinned ones are in the top left tile, and their texts reach into others.
    const TextStyle style{.size = 12, .color = greenInk, .font = blocks};
    const std::array<PlacedDrawable, 3> labels{{{Label::pinned("xx", style, {{16, 16}, 2, true}), at(-0.5, 0.5, 1)},
                                                {Label::pinned("xx", style, {{30, 0}, 0, true}), at(-0.6, 0.8, 0)},
                                                {Label::flat("Flat", 0.5), at(0, -0.6)}}};
    overlay->text("Tile", {20.5, 8.5});
    overlay->line({2, 30}, {60, 36});
    settings.axisGizmo = {true, AxisGizmo::Corner::BottomRight, 48};
    frames.render(manager, {.view = camera, .drawables = labels}, settings);
    const Image whole = frames.readImage();
    CHECK(inkAt(whole, 22, 36) == green);
    CHECK(inkAt(whole, 50, 4) == black);

    settings.width = settings.height = 32;
    for (const glm::ivec2 corner : {glm::ivec2(0, 0), glm::ivec2(32, 0), glm::ivec2(0, 32), glm::ivec2(32, 32)}) {
        const glm::dvec2 low(corner.x / 32 - 1, -corner.y / 32);
        camera.window = {low, low + 1.0};
        frames.render(manager, {.view = camera, .drawables = labels, .tile = PictureTile{{64, 64}, corner}}, settings);
        const Image tile = frames.readImage();
        int different = 0;
        for (int y = 0; y < 32; ++y)
            for (int x = 0; x < 32; ++x)
                different += inkAt(tile, x, y) != looks(inkAt(whole, corner.x + x, corner.y + y));
        CHECK(different == 0);
    }
}

void addLabelsToStillLife(StillLife& life) {
    const TextStyle tag{.size = 11, .plate = {{0, 0, 0, 0.9}}};
    life.scene.add(Label::pinned("\u00D81.2 m", tag, {{-36, -12}, 1, true}), {.transform = at(-0.35, 1.2)});
    life.scene.add(Label::facing("Behind", 0.35f, {.color = {1, 0.8, 0, 1}, .halo = {{0, 0, 0, 1}}}),
                   {.transform = at(0.6, 0.9, -0.8)});
    life.scene.add(Label::flat("Floor", 0.5f, {.color = {0, 0.1, 0.8, 1}, .boldness = 0.05f}),
                   {.transform = Pose{{0, 0, 0.85}, glm::angleAxis(glm::radians(-90.f), glm::vec3(1, 0, 0))}});
}

void addOverlayToStillLife(StillLife& life) {
    const auto overlay = std::make_shared<Overlay>();
    overlay->rectangle({{4, 4}, {96, 40}},
                       {.color = {0, 0, 0, 1}, .endColor = glm::vec4(0, 0.02, 0.2, 0.9), .cornerRadius = 6});
    overlay->text("Lap 2/3 \u2192\n1:07.48 \u00B10.5", {10, 8}, {.size = 13});
    overlay->sprite(image(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}),
                    {{120, 8}, {30, 30}}, {.cornerRadius = 6, .rotationDegrees = 20});
    overlay->polyline(std::array<glm::vec2, 4>{{{8, 110}, {40, 84}, {60, 108}, {100, 90}}}, {{0, 1, 0.3, 0.8}, 4});
    overlay->circle({132, 96}, 16, {.strokeWidth = 2});
    life.settings.overlay = overlay;
}

TEST_CASE("Labels and overlays look as their reference pictures do", "[pictures]") {
    checkReferencePicture({"labels", addLabelsToStillLife});
    checkReferencePicture({"overlay", addOverlayToStillLife});
    checkReferencePicture({"axis_gizmo", [](StillLife& life) { life.settings.axisGizmo.enabled = true; }});
}

} // namespace
} // namespace sheaf::test
