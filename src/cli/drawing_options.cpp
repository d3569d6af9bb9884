#include "options.hpp"

// The options that make a picture a technical drawing: edges, sections, x-ray, points, colour maps and text.
namespace sheaf::cli {
namespace {

/// An option that may be given many times. Each text goes to `use` as it is.
CLI::Option* addRepeated(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                         const std::function<void(std::string)>& use) {
    return app.add_option(name)->description(help)->type_name(form)->take_all()->each(use);
}

CLI::Option* addNodeNames(CLI::App& app, const std::string& name, const std::string& help,
                          std::vector<std::string>& names) {
    return addRepeated(app, name, "NODE", help, [&](const std::string& text) { names.push_back(text); });
}

void addEdgeOptions(CLI::App& app, EdgeSettings& edges) {
    auto* on = app.add_flag("--edges", edges.enabled, "Draw lines along creases, borders and silhouettes");
    addNumber(app, "--edge-angle", "Faces that meet at more degrees get a line; 0 to 180", edges.creaseDegrees, 0, 180)
        ->needs(on);
    addNumber(app, "--edge-width", "In pixels, from 0 to 100", edges.width, 0, 100)->needs(on);
    addNumber(app, "--hidden-edges", "The opacity of hidden lines, from 0 to 1", edges.hiddenOpacity, 0, 1)->needs(on);
}

void addSectionOptions(CLI::App& app, RenderSettings& settings) {
    auto* section =
        addRepeated(app, "--section", "X,Y,Z,NX,NY,NZ", "Cut away the side of this plane that its normal points to",
                    [&](const std::string& text) {
                        const auto [x, y, z, nx, ny, nz] = parseNumbers<6>("--section", text);
                        settings.sectionPlanes.push_back({{x, y, z}, {nx, ny, nz}});
                    });
    addChoice(app, "--caps", "What closes a solid where it is cut", settings.sectionCaps.fill,
              {"color", "hatched", "none"})
        ->needs(section);
}

void addPointOptions(CLI::App& app, RenderRequest& request) {
    auto* pixels = addNumber(app, "--point-size", "The diameter of points in pixels, from 1 to 250",
                             request.points.pixels, 1, 250);
    addNumber(app, "--point-diameter", "The same in metres, above 0", request.points.meters, 1e-12, 1e9)
        ->excludes(pixels);
    addNumber(app, "--eye-dome", "Show the shape of unlit points, 0 to 10; 1 is natural",
              request.settings.pointClouds.eyeDome, 0, 10);
}

} // namespace

void addDrawingOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    app.option_defaults()->group("Drawing");
    addEdgeOptions(app, settings.edges);
    addSectionOptions(app, settings);
    app.add_flag("--xray-all", request.nodes.xraysAll, "Draw everything as a faint shell");
    app.add_flag("--grid", settings.grid.enabled, "Draw a grid under the model");
    app.add_flag("--axes", settings.axisGizmo.enabled, "Show the world's axes in a corner");
    addPointOptions(app, request);
}

void addColorMapOptions(CLI::App& app, ColorRequest& colors) {
    app.option_defaults()->group("Colour map");
    auto* source = addChoice(app, "--color-by", "Show the vertices' own numbers, or their Y, through a colour map",
                             colors.source, {"scalars", "height"});
    addChoice(app, "--palette", "Its colours", colors.palette, {"ocean", "ember", "diverging", "rainbow", "grey"})
        ->needs(source);
    addText(app, "--range", "LOW,HIGH", "The values at its ends; by default the model's least and greatest",
            [&](const auto& text) {
                const auto range = parseNumbers<2>("--range", text);
                if (range[0] >= range[1]) throw CLI::ValidationError("--range", "LOW must be below HIGH");
                colors.range = range;
            })
        ->needs(source);
    addNumber(app, "--bands", "Cut it into 1 to 256 steps of one colour each", colors.bands, 1, ColorMap::mostBands)
        ->needs(source);
    app.add_flag("--lit-colors", colors.isLit, "Light its colours, which then differ from the legend's")->needs(source);
    auto* title = addText(app, "--legend", "TITLE", "What to write above its legend", [&](const auto& text) {
                      colors.title = text;
                  })->needs(source);
    app.add_flag_callback(
           "--no-legend", [&] { colors.hasLegend = false; }, "Leave its legend out")
        ->needs(source)
        ->excludes(title);
}

void addTextOptions(CLI::App& app, TextRequest& text) {
    app.option_defaults()->group("Text");
    app.add_option("--caption", text.caption, "Write this at the bottom of the picture")->type_name("TEXT");
    app.add_option("--font", text.font, "For all text, in place of the built-in font")->type_name("FILE.ttf");
    addNumber(app, "--text-size", "In pixels, from 4 to 4096; by default it follows the picture's size", text.size, 4,
              4096);
}

void addNodeOptions(CLI::App& app, NodeRequest& nodes) {
    app.option_defaults()->group("Nodes");
    addNodeNames(app, "--outline", "Draw a line around this node", nodes.outlined);
    addRepeated(app, "--outline-color", "NODE=#RRGGBB", "The same in this colour", [&](const std::string& text) {
        const std::size_t equals = text.rfind('=');
        const auto color = equals == std::string::npos ? std::nullopt : parseColor(text.substr(equals + 1));
        if (!color) throw CLI::ValidationError("\"" + text + "\" is not a name, '=' and #RRGGBB");
        nodes.outlineColors.emplace_back(text.substr(0, equals), *color);
    });
    addNodeNames(app, "--xray", "Draw this node as a faint shell", nodes.xrayed)->excludes("--xray-all");
    addNodeNames(app, "--solid", "Keep this node solid within what is x-rayed", nodes.solid);
    addRepeated(app, "--note", "NODE=TEXT", "Pin a text to the middle of this node", [&](const std::string& text) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || equals + 1 == text.size())
            throw CLI::ValidationError("\"" + text + "\" is not a name, '=' and a text");
        nodes.notes.emplace_back(text.substr(0, equals), text.substr(equals + 1));
    });
}

} // namespace sheaf::cli
