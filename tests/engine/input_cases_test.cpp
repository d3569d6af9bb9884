#include "loaders/build_options.hpp"
#include "support/rendering.hpp"
#include "support/scratch_folder.hpp"

#include <sheaf/sheaf.hpp>

#include <sstream>

namespace sheaf::test {
namespace {
namespace fs = std::filesystem;

/// A row of cases.tsv. `expected` is `quadrants` (red and green over blue and yellow, seen from +Z, and then perhaps a
/// width in metres), `solid R G B`, or `error`. An animated model looks so at 0.5 s.
struct InputCase {
    std::string folder, model, expected, exercises;
};

std::vector<InputCase> readCases(const fs::path& table) {
    std::istringstream lines(readFile(table));
    std::vector<InputCase> cases;
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        std::istringstream fields(line);
        InputCase& row = cases.emplace_back();
        for (std::string* field : {&row.folder, &row.model, &row.expected, &row.exercises})
            std::getline(fields, *field, '\t');
    }
    return cases;
}

/// Samples the part of the picture that the model covers on a grid of four by four.
void checkQuadrants(const Image& picture, const std::array<glm::vec3, 4>& colors) {
    glm::ivec2 low(picture.width(), picture.height()), high(0);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (picture.pixel(x, y).a == 0) continue;
            low = glm::min(low, {x, y});
            high = glm::max(high, {x + 1, y + 1});
        }
    }
    const glm::ivec2 size = high - low;
    REQUIRE(std::min(size.x, size.y) >= 100);
    for (int cell = 0; cell < 16; ++cell) {
        const glm::ivec2 place(cell % 4, cell / 4), at = low + size * (2 * place + 1) / 8;
        CAPTURE(place);
        CHECK(picture.pixel(at.x, at.y) == Near(glm::vec4(colors[place.y / 2 * 2 + place.x / 2], 1), 10.0 / 255));
    }
}

/// The option that brings what a case needs, if this build was made without it. Otherwise empty.
std::string_view missingOption(std::string_view folder) {
    const std::tuple<std::string_view, std::string_view, bool> needs[] = {
        {"3mf-", "SHEAF_WITH_3MF", SHEAF_WITH_3MF},
        {"archive-", "SHEAF_WITH_ZIP", SHEAF_WITH_ZIP},
        {"archive-kmz", "SHEAF_WITH_ASSIMP", SHEAF_WITH_ASSIMP},
        {"dae-", "SHEAF_WITH_ASSIMP", SHEAF_WITH_ASSIMP},
        {"x-", "SHEAF_WITH_ASSIMP", SHEAF_WITH_ASSIMP},
        {"gltf-avif", "SHEAF_WITH_AVIF", SHEAF_WITH_AVIF},
        {"texture-exr", "SHEAF_WITH_EXR", SHEAF_WITH_EXR},
        {"texture-tiff", "SHEAF_WITH_TIFF", SHEAF_WITH_TIFF}};
    for (const auto& [prefix, option, isOn] : needs)
        if (folder.starts_with(prefix) && !isOn) return option;
    return {};
}

void checkRefusal(Engine& engine, const fs::path& file, std::string_view cause) {
    std::string message;
    try {
        static_cast<void>(engine.resources().load<Model>(file, {.strict = !cause.empty()}));
    } catch (const Error& error) {
        message = error.what();
    }
    CAPTURE(message);
    CHECK(message.find(file.filename().string()) != std::string::npos);
    CHECK(message.find(cause) != std::string::npos);
}

void checkPicture(Engine& engine, const fs::path& file, const std::string& expected) {
    Scene scene;
    NodeStyle style;
    if (const fs::path material = fs::path(file).replace_extension(".mat"); fs::exists(material))
        style.material = engine.resources().load<Material>(material);
    const auto model = engine.resources().load<Model>(file);
    const NodeId root = scene.add(model);
    scene.setStyle(root, style);
    if (!model->data().animations.empty()) scene.seek(scene.play(root, 0), 0.5);

    std::istringstream words(expected);
    std::string kind;
    words >> kind;
    std::array colors{red, green, blue, yellow};
    if (kind == "solid") {
        words >> colors[0].r >> colors[0].g >> colors[0].b;
        colors.fill(colors[0] / 255.0f);
    } else if (double width = 0; words >> width) {
        CHECK(scene.bounds().size().x == Approx(width).epsilon(0.01));
    }
    checkQuadrants(engine.renderImage(scene,
                                      Camera::framing(scene.bounds(), {.azimuthDegrees = 0, .elevationDegrees = 0}),
                                      {.width = 256,
                                       .height = 256,
                                       .background = Background::transparent(),
                                       .shading = Shading::Unlit,
                                       .toneMapping = ToneMapping::None}),
                   colors);
}

TEST_CASE("Files as people really save them give the right picture, or are refused by name") {
    const fs::path folder = fs::path(SHEAF_TEST_DATA) / "cases";
    const std::vector<InputCase> cases = readCases(folder / "cases.tsv");
    REQUIRE(cases.size() >= 99);

    Engine engine = makeEngine();
    std::string warnings;
    engine.resources().setWarningHandler([&](std::string_view message) { warnings += message; });
    for (const InputCase& row : cases) {
        const std::string_view missing = missingOption(row.folder);
        const fs::path file = folder / row.folder / row.model;
        CAPTURE(row.folder, row.exercises);
        warnings.clear();
        if (row.expected == "error" || !missing.empty()) {
            checkRefusal(engine, file, missing);
        } else {
            CHECK_NOTHROW(checkPicture(engine, file, row.expected));
            CAPTURE(warnings);
            CHECK(warnings.empty() == (row.folder != "obj-missing-texture" && row.folder != "dae-empty-image"));
        }
    }
}

} // namespace
} // namespace sheaf::test
