#include "commands.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/gpu/headless.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>
#include <iostream>

namespace sheaf::cli {
namespace {

constexpr int fileOrDeviceProblem = 1, wrongUsage = 2;

/// Numbers with `separator` between them. Throws unless there are exactly `Count`, all finite.
template <std::size_t Count>
std::array<double, Count> parseNumbers(const std::string& option, const std::string& text, char separator = ',') {
    const std::vector<std::string> words = CLI::detail::split(text, separator);
    std::array<double, Count> numbers{};
    for (std::size_t i = 0; i < Count; ++i)
        if (words.size() != Count || !CLI::detail::lexical_cast(words[i], numbers[i]) || !std::isfinite(numbers[i]))
            throw CLI::ValidationError(option, "\"" + text + "\" is not " + std::to_string(Count) + " numbers with '" +
                                                   separator + "' between them");
    return numbers;
}

/// An option whose text goes to `use`.
CLI::Option* addText(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                     const std::function<void(const std::string&)>& use) {
    return app.add_option_function<std::string>(name, use, help)->type_name(form);
}

template <std::size_t Count>
CLI::Option* addNumbers(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        std::optional<std::array<double, Count>>& numbers) {
    return addText(app, name, form, help,
                   [name, &numbers](const auto& text) { numbers = parseNumbers<Count>(name, text); });
}

/// An option for a number from `low` to `high`.
template <class Number>
CLI::Option* addNumber(CLI::App& app, const std::string& name, const std::string& help, Number& number, double low,
                       double high) {
    return addText(app, name, "NUMBER", help, [=, &number](const auto& text) {
        const double value = parseNumbers<1>(name, text).front();
        if (value < low || value > high || (std::is_integral_v<Number> && value != std::floor(value)))
            throw CLI::ValidationError(name, text + " is not a usable value: " + help);
        number = static_cast<Number>(value);
    });
}

/// An option for an enumeration, whose values `names` lists in order.
template <class Choice>
CLI::Option* addChoice(CLI::App& app, const std::string& name, const std::string& help, Choice& choice,
                       const std::vector<std::string>& names) {
    return addText(app, name, CLI::detail::join(names, "|"), help, [=, &choice](const auto& text) {
        const auto found = std::ranges::find(names, CLI::detail::to_lower(text));
        if (found == names.end())
            throw CLI::ValidationError(name, "\"" + text + "\" is not one of " + CLI::detail::join(names, ", "));
        choice = static_cast<Choice>(found - names.begin());
    });
}

Background parseBackground(const std::string& text) {
    if (text == "transparent") return Background::transparent();
    if (text == "sky") return Background::sky();
    unsigned rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end)
        throw CLI::ValidationError("--background", "\"" + text + "\" is not transparent, sky or #RRGGBB");
    return Background::solid(srgbToLinear(glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.f));
}

void addModelOptions(CLI::App& app, ModelSource& source) {
    app.add_option("MODEL", source.path, "The model file")->required();
    app.option_defaults()->group("Loading");
    LoadOptions& options = source.options;
    app.add_option("--search-path", source.searchPaths, "Another folder that the model may read files from")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
    addNumber(app, "--unit", "Metres per unit, above 0, for a file that declares none", options.metersPerUnit, 1e-12,
              1e12);
    addChoice(app, "--up", "The up axis of a file that declares none", options.upAxis, {"y", "z", "x"});
    addNumber(app, "--crease", "Degrees, 0 to 180, above which generated normals keep an edge", options.creaseDegrees,
              0, 180);
    app.add_option("--scene", options.scene, "Which of the file's scenes to load, by name or number");
    app.add_flag("--strict", options.strict, "Fail where a texture is missing, or on any other warning");
}

void addCameraOptions(CLI::App& app, CameraRequest& camera) {
    app.option_defaults()->group("Camera");
    auto* orbit = addNumbers(app, "--orbit", "AZIMUTH,ELEVATION", "Frame the model from this side; 0,0 looks from +Z",
                             camera.orbit);
    auto* eye = addNumbers(app, "--eye", "X,Y,Z", "Where the camera stands", camera.eye)->excludes(orbit);
    addNumbers(app, "--target", "X,Y,Z", "What it looks at; by default the model's centre", camera.target)->needs(eye);
    auto* fov = addNumber(app, "--fov", "The vertical field of view, between 0 and 180 degrees", camera.fovDegrees,
                          0.001, 179.9);
    auto* flat = app.add_flag("--orthographic", camera.orthographic, "No perspective");
    addText(app, "--camera", "NAME", "Look through one of the model's cameras", [&](const auto& name) {
        camera.name = name;
    })->excludes(orbit, eye, fov, flat);
}

void addLightOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    app.option_defaults()->group("Light");
    addChoice(app, "--shading", "Unlit shows base colours", settings.shading, {"lit", "unlit"});
    app.add_option("--env", request.environment, "An equirectangular image to light with")->type_name("FILE.hdr");
    addNumber(app, "--env-intensity", "Multiplies the environment; 0 or more", settings.environment.intensity, 0, 1e9);
    addNumber(app, "--env-rotation", "Turns the environment about +Y, in degrees", settings.environment.rotationDegrees,
              -1e6, 1e6);
    addNumbers(app, "--sun", "AZIMUTH,ELEVATION", "Add a directional light from this side", request.sun);
    app.add_flag("--ground", request.ground, "Add an invisible floor that catches the shadow");
    app.add_flag_callback("--no-shadows", [&] { settings.shadows.enabled = false; }, "Lights cast no shadows");
    addNumber(app, "--ao", "The strength of ambient occlusion, 0 to 8; 1 is natural",
              settings.ambientOcclusion.strength, 0, 8);
    addNumber(app, "--fog", "The share of light lost per metre; 0 or more", settings.fog.density, 0, 1e9);
}

void addPictureOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    app.option_defaults()->group("Picture");
    addText(app, "--size", "WxH", "In pixels; by default 1280x720", [&](const auto& text) {
        const auto size = parseNumbers<2>("--size", text, 'x');
        if (std::ranges::any_of(size, [](double side) { return side < 1 || side > 1e9 || side != std::floor(side); }))
            throw CLI::ValidationError("--size", "the width and height must be whole numbers above 0");
        settings.width = static_cast<int>(size[0]);
        settings.height = static_cast<int>(size[1]);
    });
    addText(app, "--background", "transparent|sky|#RRGGBB", "What shows behind the model",
            [&](const auto& text) { settings.background = parseBackground(text); });
    addChoice(app, "--tonemap", "The curve from light to screen values", settings.toneMapping,
              {"neutral", "aces", "none"});
    addNumber(app, "--exposure", "Multiplies the light; 0 or more", settings.exposure, 0, 1e9);
    addChoice(app, "--aa", "Anti-aliasing", settings.antiAliasing, {"msaa", "fxaa", "none"});
    addNumber(app, "--supersample", "Draw 1 to 8 times as large, and average", settings.supersampling, 1, 8);
    addNumber(app, "--bloom", "The share of light that glows, 0 to 1; 0.05 is subtle", settings.bloom, 0, 1);
    app.add_option("--material", request.material, "Draw everything with this material")->type_name("FILE.mat");
    app.add_option("--variant", request.variant, "One of the model's material variants")->type_name("NAME");

    const auto addList = [&](const char* name, const char* form, const char* help, std::vector<std::string>& list) {
        app.add_option(name, list, help)->type_name(form)->allow_extra_args(false);
    };
    addList("--outline", "NODE", "Draw a line around this node", request.outlined);
    addList("--pass", "FILE.glsl", "Run this full-screen pass", request.passes);
    app.add_option("--section", "Cut away the side of this plane that its normal points to")
        ->type_name("X,Y,Z,NX,NY,NZ")
        ->take_all()
        ->each([&](const std::string& text) {
            const auto [x, y, z, nx, ny, nz] = parseNumbers<6>("--section", text);
            settings.sectionPlanes.push_back({{x, y, z}, {nx, ny, nz}});
        });
}

int run(int argc, char** argv) {
    CLI::App app("Renders, inspects and converts 3D models.", "sheaf");
    app.set_version_flag("--version", SHEAF_VERSION);
    app.require_subcommand(1);

    RenderRequest request;
    CLI::App& renderCommand = *app.add_subcommand("render", "Draw a model into an image");
    renderCommand.add_option("-o,--output", request.output, "The image to write")->type_name("OUT.png")->required();
    renderCommand.add_option_function<int>(
        "--device", [&](int index) { request.device = index; }, "A number from sheaf devices");
    addModelOptions(renderCommand, request.model);
    addCameraOptions(renderCommand, request.camera);
    addLightOptions(renderCommand, request);
    addPictureOptions(renderCommand, request);
    renderCommand.callback([&] { render(request); });

    ModelSource source;
    bool asJson = false;
    CLI::App& infoCommand = *app.add_subcommand("info", "Print a model's node tree and size");
    infoCommand.add_flag("--json", asJson, "Print JSON");
    addModelOptions(infoCommand, source);
    infoCommand.callback([&] { printInfo(source, asJson); });

    std::string output;
    SaveOptions saving{.overwrite = false};
    CLI::App& convertCommand = *app.add_subcommand("convert", "Write a model as .model, .mesh, .mat and image files");
    convertCommand.add_flag_callback("--overwrite", [&] { saving.overwrite = true; }, "Replace existing files");
    convertCommand.add_flag("--drop-unsupported", saving.dropUnsupported, "Leave out what the format cannot hold");
    addModelOptions(convertCommand, source);
    convertCommand.add_option("OUT", output, "The .model file to write")->required();
    convertCommand.callback([&] {
        ResourceManager resources = source.makeResources();
        resources.save(*resources.load<Model>(toPath(source.path), source.options), toPath(output), saving);
    });

    app.add_subcommand("devices", "List the devices that can render")->callback([] {
        int index = 0;
        for (const DeviceInfo& device : listDevices()) std::cout << index++ << ": " << device.name << '\n';
    });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongUsage;
    }
    return 0;
}

} // namespace
} // namespace sheaf::cli

int main(int argc, char** argv) try { return sheaf::cli::run(argc, argv); } catch (const std::exception& error) {
    std::cerr << "sheaf: " << sheaf::printable(error.what()) << '\n';
    return sheaf::cli::fileOrDeviceProblem;
}
