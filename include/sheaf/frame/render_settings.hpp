#pragma once

#include <sheaf/resource/image.hpp>
#include <sheaf/resource/parameter.hpp>
#include <sheaf/resource/shader.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace sheaf {

/// Light from all around.
struct Environment {
    /// An equirectangular image, usually HDR. Null is the built-in studio.
    std::shared_ptr<const Image> map;
    /// 0 turns it off.
    float intensity = 1;
    /// About +Y, anticlockwise seen from above.
    float rotationDegrees = 0;
};

/// What shows where nothing is drawn.
struct Background {
    enum class Kind { Color, Transparent, Sky };

    Kind kind = Kind::Color;
    /// Linear. It is shown as it is, whatever the exposure and tone mapping.
    glm::vec3 color{0.075f, 0.085f, 0.105f};

    [[nodiscard]] static Background solid(const glm::vec3& linear) { return {Kind::Color, linear}; }
    [[nodiscard]] static Background transparent() { return {Kind::Transparent}; }
    /// The environment.
    [[nodiscard]] static Background sky() { return {Kind::Sky}; }
};

/// What surfaces show. A plain program always shows what it writes.
enum class Shading {
    Lit,
    Unlit,   ///< The base colour.
    Normals, ///< The shading normal in world space, from 0 to 1.
    Batches, ///< A colour for each batch.
};
/// The curve from light to screen values: Khronos PBR Neutral, ACES, or clipping at 1.
enum class ToneMapping { Neutral, Aces, None };
/// How edges are smoothed: by four coverage samples a pixel, by a filter over the finished picture, or not at all.
enum class AntiAliasing { Msaa, Fxaa, None };

/// Shadows of the lights that have `castShadow`.
struct ShadowSettings {
    bool enabled = true;
    /// Texels along a side of each cascade of a directional light, rounded down to a power of two. A spot light gets
    /// half of that, and each face of a point light a quarter.
    int resolution = 2048;
    /// How far from the camera, in metres, directional shadows reach. 0 is as far as anything is in view.
    double distance = 0;
    /// The most point and spot lights that cast shadows in one frame. Those that are brightest at the camera win.
    int maxLocalLights = 8;
};

/// Darkens the environment's light in creases and corners.
struct AmbientOcclusion {
    /// 0 turns it off, and 1 is natural.
    float strength = 0;
    /// In metres. 0 is a twelfth of the picture's height, which suits a model of any size.
    float radius = 0;
};

/// Haze that grows with distance.
struct Fog {
    /// The share of light that is lost in each metre. 0 turns it off.
    float density = 0;
    glm::vec3 color{0.6f, 0.7f, 0.8f};
};

/// Cuts away everything on the side of `point` that `normal` points to.
struct SectionPlane {
    glm::dvec3 point{0};
    glm::vec3 normal{0, 0, 1};

    friend bool operator==(const SectionPlane&, const SectionPlane&) = default;
};

/// The line around outlined instances.
struct OutlineSettings {
    glm::vec3 color{1, 0.35f, 0.02f};
    float width = 3; ///< In pixels.
};

/// Your own pass over the whole picture, before bloom and tone mapping.
struct FullScreenPass {
    /// Defines `vec4 process(vec2 uv)`, which may call `sceneColor(uv)` and `sceneDepth(uv)`.
    std::shared_ptr<const Shader> shader;
    /// Values for the uniforms that it declares.
    std::map<std::string, ParameterValue> uniforms;
};

/// The form of a frame's colour.
enum class ColorOutput {
    Srgb,   ///< 8 bits, tone-mapped.
    Linear, ///< Floats: the light times the exposure. Needs the capability `floatTargets`.
    None,   ///< Nothing is lit or shaded.
};

/// What a frame gives in its `Capture`. All but the colour are exact: never anti-aliased, blended or simplified.
struct Outputs {
    ColorOutput color = ColorOutput::Srgb;
    bool depth = false;
    bool normals = false;
    bool ids = false;
    bool labels = false;
    bool motion = false;
};

/// How a picture is made. A feature that is off costs nothing.
struct RenderSettings {
    int width = 1280;
    int height = 720;
    /// Multiplies the widths of lines, points and outlines: 2 on a screen of twice the usual density.
    float pixelRatio = 1;
    Environment environment;
    Background background;
    Shading shading = Shading::Lit;
    /// Only the edges of triangles. Needs the capability of the same name.
    bool wireframe = false;
    ToneMapping toneMapping = ToneMapping::Neutral;
    /// Multiplies the light before tone mapping.
    float exposure = 1;
    AntiAliasing antiAliasing = AntiAliasing::Msaa;
    /// Draws this many times the width and height, from 1 to 8, and averages.
    int supersampling = 1;
    ShadowSettings shadows;
    AmbientOcclusion ambientOcclusion;
    /// The share of all light that spreads into a glow. 0 turns it off, and 0.05 is subtle.
    float bloom = 0;
    Fog fog;
    /// At most 8.
    std::vector<SectionPlane> sectionPlanes;
    OutlineSettings outline;
    std::vector<FullScreenPass> passes;
    /// In seconds, for effects that change with time.
    float time = 0;
    /// The share of the time since the last frame for which the shutter is open. 0 turns it off; film has 0.5.
    float motionBlur = 0;
    /// The error in pixels that a level of detail may have. 0 draws full detail, as `Engine::renderImage` and `capture`
    /// always do.
    float detailError = 0.15f;
    /// Leaves out what is surely hidden, which never changes the picture.
    bool occlusionCulling = true;
    Outputs outputs;
    /// Measures each pass, for `passTimes`.
    bool timePasses = false;
};

} // namespace sheaf
