#include "options.hpp"

#include <sheaf/core/color.hpp>

#include <charconv>

namespace sheaf::cli {
namespace {

void addStagingOptions(CLI::App& app, RenderRequest& request) {
    app.option_defaults()->group("Staging");
    addNumbers(app, "--sun", "AZIMUTH,ELEVATION", "Add a directional light from this side", request.sun);
    app.add_flag("--ground", request.ground, "Add an invisible floor that catches the shadow");
    app.add_option("--material", request.material, "Draw everything with this material")->type_name("FILE.mat");
    app.add_option("--variant", request.variant, "One of the model's material variants")->type_name("NAME");
}

void addSequenceOptions(CLI::App& app, SequenceRequest& sequence) {
    app.option_defaults()->group("Animation and sequences");
    addText(app, "--animation", "NAME", "Play this animation, by name or number; by default the first",
            [&](const auto& name) { sequence.animation = name; });
    addNumber(app, "--time", "The moment to draw, or to start at, in seconds", sequence.time, -1e9, 1e9);
    addNumber(app, "--fps", "Pictures for each second of animation, above 0; --frames assumes 24",
              sequence.framesPerSecond, 1e-6, 1e9);
    auto* frames = addNumber(app, "--frames", "Draw this many moments, 1 or more", sequence.frames, 1, 1e7);
    auto* turntable =
        addNumber(app, "--turntable", "Draw this many views around the model, 1 or more", sequence.turntable, 1, 1e7)
            ->excludes(frames)
            ->excludes("--eye", "--camera");
    app.add_option("--poses", sequence.poses, "Draw from each camera in this file")
        ->type_name("FILE.json")
        ->excludes(frames, turntable)
        ->excludes("--orbit", "--eye", "--camera", "--orthographic", "--margin");
}

Outputs parseOutputs(const std::string& text) {
    Outputs outputs{.color = ColorOutput::None};
    const std::map<std::string, bool*> arrays{{"depth", &outputs.depth},
                                              {"normals", &outputs.normals},
                                              {"ids", &outputs.ids},
                                              {"labels", &outputs.labels},
                                              {"motion", &outputs.motion}};
    for (const std::string& name : CLI::detail::split(text, ',')) {
        if (arrays.contains(name))
            *arrays.at(name) = true;
        else if ((name == "color" || name == "linear") && outputs.color == ColorOutput::None)
            outputs.color = name == "color" ? ColorOutput::Srgb : ColorOutput::Linear;
        else
            throw CLI::ValidationError("--outputs",
                                       "list color or linear, and any of depth, normals, ids, labels, motion");
    }
    return outputs;
}

void addDataOptions(CLI::App& app, RenderRequest& request) {
    app.option_defaults()->group("Data");
    addText(app, "--outputs", "LIST", "color or linear, and any of depth,normals,ids,labels,motion",
            [&](const auto& text) { request.settings.outputs = parseOutputs(text); });
    app.add_option("--label", "Give the nodes of this name, and what is under them, a label")
        ->type_name("NODE=NUMBER")
        ->take_all()
        ->each([&](const std::string& text) {
            const std::size_t equals = text.rfind('=');
            std::uint32_t label = 0;
            const auto [end, fault] = std::from_chars(text.data() + (equals + 1), text.data() + text.size(), label);
            if (equals == std::string::npos || fault != std::errc() || end != text.data() + text.size())
                throw CLI::ValidationError("--label", "\"" + text + "\" is not a name, '=' and a 32-bit number");
            request.labels.emplace_back(text.substr(0, equals), label);
        });
}

void addBatchOptions(CLI::App& app, BatchRequest& batch) {
    app.option_defaults()->group("Batches");
    app.add_option("--report", batch.report, "Append the outcomes here, not to standard output")
        ->type_name("FILE.jsonl");
    app.add_flag("--skip-existing", batch.skipExisting, "Leave out pictures whose files are all whole");
    addNumber(app, "--timeout", "Seconds to allow for a model or a picture; 0 is no limit, and 300 the default",
              batch.timeout, 0, 1e8);
    addText(app, "--shard", "I/N", "Do share I of N, counted from 0", [&](const auto& text) {
        const auto [shard, count] = parseNumbers<2>("--shard", text, '/');
        if (shard < 0 || shard >= count || count > 1e9 || shard != std::floor(shard) || count != std::floor(count))
            throw CLI::ValidationError("--shard", "I and N must be whole numbers, with I from 0 to N - 1");
        batch.shard = static_cast<std::size_t>(shard);
        batch.shardCount = static_cast<std::size_t>(count);
    });
}

} // namespace

std::optional<glm::vec3> parseColor(std::string_view text) {
    unsigned rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end) return std::nullopt;
    return srgbToLinear(glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.f);
}

void addLoadingOptions(CLI::App& app, LoadRequest& loading) {
    app.option_defaults()->group("Loading");
    LoadOptions& options = loading.options;
    app.add_option("--search-path", loading.searchPaths, "Another folder that the model may read files from")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
    addNumber(app, "--unit", "Metres per unit, above 0, for a file that declares none", options.metersPerUnit, 1e-12,
              1e12);
    addChoice(app, "--up", "The up axis of a file that declares none", options.upAxis, {"y", "z", "x"})
        ->each([&](const std::string&) { loading.hasUpAxis = true; });
    addNumber(app, "--crease", "Degrees, 0 to 180, above which generated normals keep an edge", options.creaseDegrees,
              0, 180);
    app.add_option("--scene", options.scene, "Which of the file's scenes to load, by name or number");
    app.add_option("--entry", options.entry, "Which of an archive's models to load")->type_name("FILE");
    app.add_flag_callback("--no-model-lights", [&] { options.lights = false; }, "Leave out the model's own lights");
    app.add_flag_callback(
        "--trusted", [&] { options.isolate = false; }, "Run Assimp in this process, with no limit on memory or time");
    app.add_flag("--strict", options.strict, "Fail where a texture is missing, or on any other warning");
}

void refuseIdleOptions(const CLI::App& app, const RenderRequest& request) {
    const auto refuse = [&](std::initializer_list<const char*> names, const std::string& reason) {
        for (const char* name : names) {
            const CLI::Option* option = app.get_option_no_throw(name);
            if (option && option->count() > 0) throw CLI::ValidationError(name, reason);
        }
    };
    const NodeRequest& nodes = request.nodes;
    const bool hasLegend = request.colors.source && request.colors.hasLegend;
    if (request.text.caption.empty() && nodes.notes.empty() && !hasLegend)
        refuse({"--font", "--text-size"}, "it is for a --caption, a --note or a legend");
    if (!nodes.xraysAll && nodes.xrayed.empty()) refuse({"--solid"}, "it needs --xray or --xray-all");
    for (const std::string& name : nodes.solid)
        if (std::ranges::count(nodes.xrayed, name) > 0) refuse({"--solid"}, "--xray names \"" + name + "\" too");

    const Shading shading = request.settings.shading;
    if (shading == Shading::Normals || shading == Shading::Batches)
        refuse({"--color-by"}, "it needs --shading lit or unlit");
    if (shading != Shading::Lit) refuse({"--lit-colors", "--eye-dome"}, "it needs --shading lit");
    if (request.settings.outputs.color == ColorOutput::None)
        refuse({"--caption", "--note", "--legend", "--axes", "--grid", "--edges", "--outline", "--outline-color",
                "--eye-dome"},
               "it shows only in the colour, which --outputs leaves out");
}

void addViewOptions(CLI::App& app, RenderRequest& request) {
    app.add_option("MODEL", request.models, "A model, and perhaps an HDR image to light it with")->expected(0, 2);
    addLoadingOptions(app, request.loading);
    addLightOptions(app, request);
    addEnvironmentOptions(app, request);
    addPictureOptions(app, request);
    addDrawingOptions(app, request);
    addColorMapOptions(app, request.colors);
    addTextOptions(app, request.text);
}

void addRenderOptions(CLI::App& app, RenderRequest& request) {
    app.add_option("MODEL", request.models, "Model files, or folders of them")->required();
    app.add_option("-o,--output", request.output, "The image to write, a folder for many, or - for standard output")
        ->type_name("OUT.png")
        ->required();
    app.add_option("--format", request.format, "Of the images in a folder or on standard output; png by default")
        ->check(CLI::IsMember({"png", "jpg", "jpeg", "webp", "exr", "hdr"}));
    app.add_option("--file-quality", request.saving.quality, "Of JPEG and WebP; at 100, WebP is lossless")
        ->check(CLI::Range(1, 100));
    addNumber(app, "--device", "A number from sheaf devices", request.device, 0, 1e6);
    addLoadingOptions(app, request.loading);
    addCameraOptions(app, request.camera);
    addLightOptions(app, request);
    addEnvironmentOptions(app, request);
    addPictureOptions(app, request);
    addLensOptions(app, request.settings);
    addStagingOptions(app, request);
    addDrawingOptions(app, request);
    addColorMapOptions(app, request.colors);
    app.get_option("--color-by")->excludes("--material", "--variant");
    addTextOptions(app, request.text);
    addNodeOptions(app, request.nodes);
    addSequenceOptions(app, request.sequence);
    addDataOptions(app, request);
    addBatchOptions(app, request.batch);
}

} // namespace sheaf::cli
