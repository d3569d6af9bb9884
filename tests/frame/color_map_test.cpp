#include "frame/reference_scenes.hpp"
#include "support/clouds.hpp"
#include "support/resource_fixture.hpp"

namespace sheaf::test {
namespace {

constexpr float noScalar = std::numeric_limits<float>::quiet_NaN();

std::shared_ptr<Mesh> meshWithScalars(MeshData data, const std::function<float(const glm::vec3&)>& scalarAt) {
    std::vector<float> scalars(data.positions.size());
    std::ranges::transform(data.positions, scalars.begin(), scalarAt);
    setScalars(data, scalars);
    return mesh(data);
}

/// Fills the picture, with scalars that run from `left` to `right`.
std::shared_ptr<Mesh> scalarRamp(float left, float right) {
    return meshWithScalars(square(2)->data(), [&](const glm::vec3& place) { return place.x < 0 ? left : right; });
}

/// As an 8-bit picture stores it, within a step and a half.
Near<glm::vec4> storedAs(const glm::vec4& linear) {
    return Near(glm::vec4(linearToSrgb(linear.r), linearToSrgb(linear.g), linearToSrgb(linear.b), 1), 1.5 / 255);
}

std::string legendTexts(const ColorMap& map, int most = 7) {
    std::string texts;
    for (const LegendTick& tick : map.ticks(most)) texts += (texts.empty() ? "" : " ") + tick.text;
    return texts;
}

TEST_CASE("A colour map gives known colours on the CPU") {
    ColorMap map{{red, green, blue}, 10, 30};
    CHECK(map.colorAt(10) == glm::vec4(red, 1));
    CHECK(map.colorAt(20) == glm::vec4(green, 1));
    CHECK(map.colorAt(1e30) == glm::vec4(blue, 1));
    CHECK(map.colorAt(noScalar) == map.missing);
    map.below = glm::vec4(yellow, 1);
    CHECK(map.colorAt(9.99) == glm::vec4(yellow, 1));
    CHECK(map.colorAt(10) == glm::vec4(red, 1));

    // Oklab's lightness is the cube root of a grey.
    CHECK(ColorMap{colorsOf(Palette::Grey)}.colorAt(0.5) == Near(glm::vec4(0.125, 0.125, 0.125, 1)));
    CHECK(ColorMap{colorsOf(Palette::Rainbow)}.colorAt(0.75) == Near(glm::vec4(yellow, 1)));

    map = {{red, green, blue}, 0, 0.9, 3};
    CHECK(map.colorAt(0.29) == glm::vec4(red, 1));
    CHECK(map.colorAt(0.3) == glm::vec4(green, 1));
    CHECK(map.colorAt(0.9) == glm::vec4(blue, 1));
    CHECK(map.bar(6)->pixel(3, 0) == glm::vec4(green, 1));

    const float infinity = std::numeric_limits<float>::infinity();
    map.fitTo(std::array{3.f, noScalar, -2.f, infinity});
    CHECK(glm::dvec2(map.low, map.high) == glm::dvec2(-2, 3));
    map.fitTo(std::array{4.f, 4.f});
    CHECK(glm::dvec2(map.low, map.high) == glm::dvec2(3.5, 4.5));
}

TEST_CASE("The sequential palettes get lighter in even steps") {
    const ColorMap map{colorsOf(GENERATE(Palette::Ocean, Palette::Ember, Palette::Grey))};
    // CIE's lightness is a second opinion, which agrees with Oklab's roughly.
    const auto lightnessAt = [&](double value) {
        return std::cbrt(glm::dot(glm::vec3(map.colorAt(value)), {0.2126f, 0.7152f, 0.0722f}));
    };
    const double meanStep = (lightnessAt(1) - lightnessAt(0)) / 16;
    CHECK(meanStep > 0.035);
    for (int i = 0; i < 16; ++i)
        CHECK(lightnessAt((i + 1) / 16.0) - lightnessAt(i / 16.0) == Approx(meanStep).epsilon(0.3));
}

TEST_CASE("A legend has round ticks, or those of its bands") {
    CHECK(legendTexts({}) == "0.0 0.2 0.4 0.6 0.8 1.0");
    CHECK(legendTexts({.low = -13, .high = 287}) == "0 50 100 150 200 250");
    CHECK(legendTexts({.low = -0.3f, .high = 0.3f}) == "-0.3 -0.2 -0.1 0.0 0.1 0.2 0.3");
    CHECK(legendTexts({.low = 0, .high = 2.5e8}) == "0 0.5e8 1.0e8 1.5e8 2.0e8 2.5e8");
    CHECK(legendTexts({.low = 1e-6, .high = 4e-6}, 4) == "1e-6 2e-6 3e-6 4e-6");
    CHECK(legendTexts({.low = 0, .high = 1, .bands = 4}) == "0.00 0.25 0.50 0.75 1.00");
    CHECK(legendTexts({.low = 0, .high = 100, .bands = 3}) == "0 33 67 100");
    CHECK(legendTexts({.low = 0, .high = 12, .bands = 12}, 4) == "0 4 8 12");

    std::minstd_rand random(3);
    for (int round = 0; round < 300; ++round) {
        const double unit = std::pow(10.0, static_cast<int>(random() % 40) - 20);
        ColorMap map{{black, white}, (static_cast<int>(random() % 2000) - 1000) * unit};
        map.high = map.low + static_cast<double>(1 + random() % 900) * unit;
        map.bands = round % 2 == 0 ? 0 : static_cast<int>(random() % 40);
        const int most = 2 + static_cast<int>(random() % 10);
        CAPTURE(map.low, map.high, map.bands, most);
        const std::vector<LegendTick> ticks = map.ticks(most);
        REQUIRE((ticks.size() >= 2 && std::ssize(ticks) <= most));
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            CHECK(ticks[i].place == Approx((ticks[i].value - map.low) / (map.high - map.low)).margin(1e-4));
            if (i > 0) CHECK((ticks[i].place > ticks[i - 1].place && ticks[i].text != ticks[i - 1].text));
        }
    }
}

TEST_CASE("A colour map refuses what it cannot show") {
    const auto refuses = [](const ColorMap& map, std::string_view word) {
        checkError([&] { return map.unlitMaterial(); }, ErrorCode::InvalidArgument, {word});
    };
    refuses({{red}}, "two colours");
    refuses({{red, glm::vec3(noScalar)}}, "from 0 to 1");
    refuses({.low = 1, .high = 1}, "range");
    refuses({.low = 2, .high = 1}, "range");
    refuses({.high = noScalar}, "range");
    refuses({.bands = 257}, "bands");
    MeshData data = unitSquare();
    checkError([&] { setScalars(data, std::array{1.f}); }, ErrorCode::InvalidArgument, {"4 positions"});
}

TEST_CASE_METHOD(Stage, "Scalars are interpolated and then mapped, as the CPU does it") {
    ColorMap map{colorsOf(Palette::Rainbow), 116, 148};
    map.below = glm::vec4(black, 1);
    map.above = glm::vec4(white, 1);
    const auto material = map.unlitMaterial();
    CHECK_FALSE(material->toneMapped());
    add({scalarRamp(100, 164), material});
    draw();

    for (const int bands : {0, 1, 4, 16}) {
        map.bands = bands;
        map.applyTo(*material);
        const Image picture = draw();
        CHECK(device->statistics().uploadedBytes < 8192);
        for (int x = 0; x < 64; ++x) {
            // The colours outside the range keep a pixel away from it.
            if (x == 15 || x == 48) continue;
            CAPTURE(bands, x);
            CHECK(picture.pixel(x, 20) == storedAs(map.colorAt(100.5 + x)));
        }
    }

    // A border through the middle of a pixel shares it.
    ColorMap{{red, blue}, 100.5, 164.5, 2}.applyTo(*material);
    const Image picture = draw();
    CHECK(picture.pixel(31, 20) == storedAs({red, 1}));
    CHECK(picture.pixel(32, 20) == storedAs({0.5, 0, 0.5, 1}));
    CHECK(picture.pixel(33, 20) == storedAs({blue, 1}));
}

TEST_CASE_METHOD(Stage, "Missing scalars, and even ones at a border, have one colour") {
    ColorMap map{{red, green, blue}, 1000, 1000.3, 3};
    map.above = glm::vec4(white, 1);
    map.missing = {yellow, 1};
    const auto material = map.unlitMaterial();
    camera = Camera::lookingAt({0.2, 0.1, 0.6}, {0, 0, 0});
    const auto isAll = [&](const std::shared_ptr<Mesh>& shape, const glm::vec3& color) {
        manager.submit(manager.addPart({shape, material}), {});
        const Image picture = draw();
        int wrong = 0;
        for (int i = 0; i < 64 * 64; i += 7) wrong += !(picture.pixel(i % 64, i / 64) == storedAs({color, 1}));
        return wrong == 0;
    };
    CHECK(isAll(scalarRamp(1000.1f, 1000.1f), green));
    CHECK(isAll(scalarRamp(1000.3f, 1000.3f), blue));
    CHECK(isAll(scalarRamp(1000, noScalar), yellow));
    CHECK(isAll(square(2), yellow));
    const float infinity = std::numeric_limits<float>::infinity();
    CHECK(isAll(scalarRamp(infinity, infinity), white));
}

TEST_CASE_METHOD(Stage, "Colour maps work lit, on lines and on points, and batch") {
    const ColorMap map{{red, green, blue}, 0, 3, 3};
    lights = {whiteSun()};
    const auto lit = matte(yellow);
    map.applyTo(*lit);
    CHECK(lit->toneMapped());
    manager.submit(manager.addPart({scalarRamp(0, 3), lit}), {});
    CHECK(colorAt(draw(), 0.8) == looks(blue));

    // They take the place of vertex colours too.
    MeshData ends = pointsAt({{-0.9, 0.01, 0}, {0.9, 0.01, 0}});
    ends.colors.assign(2, {black, 1});
    setScalars(ends, std::array{0.f, 3.f});
    const auto wide = map.unlitMaterial();
    wide->set("lineWidth", 4).set("pointSize", 6);
    manager.submit(manager.addPart({mesh(ends), wide}), at(0, 0.5));
    ends.primitive = Primitive::Lines;
    manager.submit(manager.addPart({mesh(ends), wide}), at(0, -0.5));
    manager.submit(manager.addPart({mesh(ends), map.unlitMaterial()}), {});
    const Image picture = draw();
    CHECK(colorAt(picture, -0.9, 0.5) == looks(red));
    CHECK(colorAt(picture, 0.9, 0.5) == looks(blue));
    CHECK(colorAt(picture, 0, -0.5) == looks(green));
    CHECK(colorAt(picture, 0, 0.01) == looks(green));

    for (int i = 0; i < 20; ++i)
        add({scalarRamp(0, 1), ColorMap{colorsOf(Palette(i % 5)), 0, 1.0 + i, i}.unlitMaterial()});
    draw();
    CHECK(device->statistics().drawCalls == (device->capabilities().multiDraw ? 1 : 20));
}

TEST_CASE_METHOD(ResourceFixture, "Scalars come from a PLY file, and are saved with their colour map") {
    const auto loadCloud = [&](const std::string& properties, const std::string& rows) {
        const std::string header = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n";
        return fromText<Model>(header + properties + "end_header\n" + rows, "cloud.ply")->data().geometries[0].parts[0];
    };
    CHECK(scalarsOf(loadCloud("property ushort intensity\n", "0 0 7\n1 0 900\n0 1 8\n").mesh->data()) ==
          std::vector{7.f, 900.f, 8.f});
    CHECK(scalarsOf(loadCloud("property float quality\n", "0 0 1\n1 0 1\n0 1 1\n").mesh->data()).empty());
    const MeshPart part =
        loadCloud("property float quality\nproperty float scalar_Distance\n", "0 0 1 -2.5\n1 0 2 nan\n0 1 3 4\n");

    resources.save(*part.mesh, at("cloud.mesh"));
    const std::vector<float> scalars = scalarsOf(resources.load<Mesh>(at("cloud.mesh"))->data());
    REQUIRE(scalars.size() == 3);
    CHECK(scalars[0] == -2.5f);
    CHECK(std::isnan(scalars[1]));

    ColorMap{.bands = 5}.fitTo(scalars).applyTo(*part.material);
    resources.save(*part.material, at("cloud.mat"));
    const auto loaded = resources.load<Material>(at("cloud.mat"));
    CHECK(loaded->get("scalarRange") == ParameterValue(glm::vec2(-2.5, 4)));
    CHECK(loaded->get("scalarBands") == ParameterValue(5));
    for (const int texel : {0, 4, 258})
        CHECK(loaded->texture("scalarMap").image->pixel(texel, 0) ==
              part.material->texture("scalarMap").image->pixel(texel, 0));
}

TEST_CASE("A colour map looks as its reference picture does", "[pictures]") {
    const auto measureBall = [](StillLife& life) {
        const auto wavyHeight = [](const glm::vec3& place) { return place.y + 0.2f * std::sin(7 * place.x); };
        life.scene.remove(life.ball);
        life.scene.add({meshWithScalars(makeSphere(0.6f), wavyHeight), life.paint}, {.transform = at(-0.35, 0.6)});
    };
    const auto showBands = [](StillLife& life) {
        ColorMap{.low = -0.5, .high = 0.6, .bands = 8, .above = glm::vec4(red, 1)}.applyTo(*life.paint);
    };
    checkReferencePicture({"color_map", showBands, measureBall});
}

} // namespace
} // namespace sheaf::test
