#include "options.hpp"

#include <sheaf/core/color.hpp>

#include <charconv>

namespace sheaf::cli {
namespace {

Background parseBackground(const std::string& text) {
    if (text == "transparent") return Background::transparent();
    if (text == "sky") return Background::sky();
    unsigned rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end)
        throw CLI::ValidationError("--background", "\"" + text + "\" is not transparent, sky or #RRGGBB");
    return Background::solid(srgbToLinear(glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.f));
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
    auto* margin = addNumber(app, "--margin", "The share of the picture that stays free at each edge, from 0 to 0.49",
                             camera.margin, 0, 0.49)
                       ->excludes(eye);
    addText(app, "--camera", "NAME", "Look through one of the model's cameras", [&](const auto& name) {
        camera.name = name;
    })->excludes(orbit, eye, fov, flat, margin);
}

void addEdgeOptions(CLI::App& app, EdgeSettings& edges) {
    auto* on = app.add_flag("--edges", edges.enabled, "Draw lines along creases, borders and silhouettes");
    addNumber(app, "--edge-angle", "Faces that meet at more degrees get a line; 0 to 180", edges.creaseDegrees, 0, 180)
        ->needs(on);
    addNumber(app, "--edge-width", "In pixels, from 0 to 100", edges.width, 0, 100)->needs(on);
    addNumber(app, "--hidden-edges", "The opacity of hidden lines, from 0 to 1", edges.hiddenOpacity, 0, 1)->needs(on);
}

void addLightOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    app.option_defaults()->group("Light");
    addChoice(app, "--quality", "High and best trace light that is blocked, bounced and reflected", settings.quality,
              {"fast", "high", "best"});
    addChoice(app, "--shading", "Unlit shows base colours", settings.shading, {"lit", "unlit", "normals", "batches"});
    app.add_flag("--wireframe", settings.wireframe, "Draw only the edges of triangles");
    addEdgeOptions(app, settings.edges);
    app.add_flag_callback("--no-shadows", [&] { settings.shadows.enabled = false; }, "Lights cast no shadows");
    addChoice(app, "--shadows", "How shadows are found; by default as the quality says", settings.shadows.method,
              {"maps", "soft", "traced"})
        ->excludes("--no-shadows");
    addNumber(app, "--ao", "The strength of ambient occlusion, 0 to 8; 1 is natural",
              settings.ambientOcclusion.strength, 0, 8);
    addNumber(app, "--samples", "Paths of light for each pixel, 1 to 65536", settings.refinement.samples, 1, 65536);
    addNumber(app, "--bounces", "The most surfaces that light may bounce off, 0 to 32", settings.tracing.bounces, 0,
              32);
    addNumber(app, "--seconds", "Stop refining a picture after about this long; 0 is no limit",
              settings.refinement.seconds, 0, 1e8);
}

void addEnvironmentOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    Environment& environment = settings.environment;
    app.option_defaults()->group("Environment");
    app.add_option("--env", request.environment, "An equirectangular image to light with")->type_name("FILE.hdr");
    app.add_flag_callback(
        "--no-env-sun", [&] { environment.findsSun = false; }, "Leave a sun in the image, where it casts no shadow");
    addText(app, "--sky", "AZIMUTH,ELEVATION", "Light with a clear sky whose sun is on this side, and show it",
            [&](const auto& text) {
                const auto [azimuth, elevation] = parseNumbers<2>("--sky", text);
                environment.sky = PhysicalSky{.toSun = Framing{azimuth, elevation}.axes()[2]};
                settings.background.kind = Background::Kind::Sky;
            })
        ->excludes("--env", "--no-env-sun");
    addNumberWith<float>(app, "--haze", "The dust and mist in that sky, 0 to 100; 1 is a clear day", 0, 100,
                         [&](float haze) {
                             if (environment.sky) environment.sky->haze = haze;
                         })
        ->needs("--sky");
    addNumber(app, "--env-intensity", "Multiplies the environment; 0 or more", environment.intensity, 0, 1e9);
    addNumber(app, "--env-rotation", "Turns the environment about +Y, in degrees", environment.rotationDegrees, -1e6,
              1e6);
    addNumber(app, "--fog", "The share of light lost per metre; 0 or more", settings.fog.density, 0, 1e9)
        ->each([&](const std::string&) {
            if (settings.background.kind == Background::Kind::Color) settings.background.color = settings.fog.color;
        });
    addNumber(app, "--fog-height", "The rise in metres over which the fog thins to 37%; 0 or more", settings.fog.height,
              0, 1e9)
        ->needs("--fog");
    addNumber(app, "--fog-base", "The Y at which the fog has its density; 0 by default", settings.fog.baseLevel, -1e12,
              1e12)
        ->needs("--fog-height");
}

void addBackgroundOptions(CLI::App& app, RenderSettings& settings) {
    Background& background = settings.background;
    addText(app, "--background", "transparent|sky|#RRGGBB", "What shows behind the model, and the colour of fog",
            [&](const auto& text) {
                background = parseBackground(text);
                if (background.kind == Background::Kind::Color) settings.fog.color = background.color;
            });
    const auto showSky = [&](const std::string&) {
        if (app.count("--background") > 0 && background.kind != Background::Kind::Sky)
            throw CLI::ValidationError("it is for --background sky");
        background.kind = Background::Kind::Sky;
    };
    addNumber(app, "--background-intensity", "Show the environment this bright, whatever its light; 0 or more",
              background.intensity, 0, 1e9)
        ->each(showSky);
    addNumber(app, "--background-blur", "Show the environment blurred, from 0 to 1", background.blur, 0, 1)
        ->each(showSky);
}

/// Only `render` has them, since they need a camera that rests.
void addLensOptions(CLI::App& app, RenderSettings& settings) {
    app.option_defaults()->group("Camera");
    DepthOfField& blur = settings.depthOfField;
    addNumberWith<float>(app, "--aperture", "The lens's diameter in metres, for depth of field; 0 or more", 0, 1e9,
                         [&](float aperture) {
                             blur.aperture = aperture;
                             if (aperture == 0) return;
                             if (app.count("--aa") > 0 && settings.antiAliasing != AntiAliasing::Accumulated)
                                 throw CLI::ValidationError("--aperture", "it needs --aa accumulated, or no --aa");
                             settings.antiAliasing = AntiAliasing::Accumulated;
                         })
        ->excludes("--orthographic");
    addNumber(app, "--focus", "Metres to what is sharp, above 0; by default what is at the picture's centre",
              blur.focusDistance, 1e-9, 1e12)
        ->needs("--aperture");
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
    addBackgroundOptions(app, settings);
    addChoice(app, "--tonemap", "The curve from light to screen values", settings.toneMapping,
              {"neutral", "aces", "none"});
    addNumber(app, "--exposure", "Multiplies the light; 0 or more", settings.exposure, 0, 1e9);
    app.add_flag("--auto-exposure", settings.autoExposure.enabled, "Set the exposure from the picture's light");
    addChoice(app, "--aa", "Anti-aliasing", settings.antiAliasing, {"msaa", "fxaa", "none", "temporal", "accumulated"});
    addNumber(app, "--supersample", "Draw 1 to 8 times as large, and average", settings.supersampling, 1, 8);
    addNumber(app, "--motion-blur", "The share of a frame that the shutter is open, 0 to 4; film has 0.5",
              settings.motionBlur, 0, 4);
    addNumber(app, "--bloom", "The share of light that glows, 0 to 1; 0.05 is subtle", settings.bloom, 0, 1);
    app.add_option("--pass", request.passes, "Run this full-screen pass")
        ->type_name("FILE.glsl")
        ->allow_extra_args(false);
    app.add_option("--section", "Cut away the side of this plane that its normal points to")
        ->type_name("X,Y,Z,NX,NY,NZ")
        ->take_all()
        ->each([&](const std::string& text) {
            const auto [x, y, z, nx, ny, nz] = parseNumbers<6>("--section", text);
            settings.sectionPlanes.push_back({{x, y, z}, {nx, ny, nz}});
        });
}

void addStagingOptions(CLI::App& app, RenderRequest& request) {
    app.option_defaults()->group("Staging");
    addNumbers(app, "--sun", "AZIMUTH,ELEVATION", "Add a directional light from this side", request.sun);
    app.add_flag("--ground", request.ground, "Add an invisible floor that catches the shadow");
    app.add_option("--material", request.material, "Draw everything with this material")->type_name("FILE.mat");
    app.add_option("--variant", request.variant, "One of the model's material variants")->type_name("NAME");
    app.add_option("--outline", request.outlined, "Draw a line around this node")
        ->type_name("NODE")
        ->allow_extra_args(false);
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

void addViewOptions(CLI::App& app, RenderRequest& request) {
    app.add_option("MODEL", request.models, "A model, and perhaps an HDR image to light it with")->expected(0, 2);
    addLoadingOptions(app, request.loading);
    addLightOptions(app, request);
    addEnvironmentOptions(app, request);
    addPictureOptions(app, request);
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
    addSequenceOptions(app, request.sequence);
    addDataOptions(app, request);
    addBatchOptions(app, request.batch);
}

} // namespace sheaf::cli
