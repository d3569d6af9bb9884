#include "options.hpp"

// The options for the camera, the light and the picture as a whole.
namespace sheaf::cli {
namespace {

Background parseBackground(const std::string& text) {
    if (text == "transparent") return Background::transparent();
    if (text == "sky") return Background::sky();
    if (const auto color = parseColor(text)) return Background::solid(*color);
    throw CLI::ValidationError("--background", "\"" + text + "\" is not transparent, sky or #RRGGBB");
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

} // namespace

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

void addLightOptions(CLI::App& app, RenderRequest& request) {
    RenderSettings& settings = request.settings;
    app.option_defaults()->group("Light");
    addChoice(app, "--quality", "High and best trace light that is blocked, bounced and reflected", settings.quality,
              {"fast", "high", "best"});
    addChoice(app, "--shading", "Unlit shows base colours", settings.shading, {"lit", "unlit", "normals", "batches"});
    app.add_flag("--wireframe", settings.wireframe, "Draw only the edges of triangles");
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
    app.add_flag_callback(
        "--sorted-blending", [&] { settings.blendsByPixel = false; }, "Sort blended parts by their centres; faster");
    app.add_option("--pass", request.passes, "Run this full-screen pass")
        ->type_name("FILE.glsl")
        ->allow_extra_args(false);
}

} // namespace sheaf::cli
