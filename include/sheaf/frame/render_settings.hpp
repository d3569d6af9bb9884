#pragma once

#include <sheaf/frame/grid.hpp>
#include <sheaf/frame/quality.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/parameter.hpp>
#include <sheaf/resource/shader.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sheaf {

/// A clear sky with its sun, as the air scatters light.
struct PhysicalSky {
    glm::vec3 toSun{0.4f, 0.6f, 0.5f}; ///< Of any length. The sky follows it through dusk into night.
    float haze = 1;                    ///< How much dust and mist the air holds. 1 is a clear day.
    glm::vec3 groundColor{0.2f};       ///< Linear. Of the land below the horizon.

    /// Compares every field.
    friend bool operator==(const PhysicalSky&, const PhysicalSky&) = default;
};

/// Light from all around.
struct Environment {
    /// An equirectangular image, usually HDR. Null is the built-in studio.
    std::shared_ptr<const Image> map;
    /// 0 turns it off.
    float intensity = 1;
    /// About +Y, anticlockwise seen from above.
    float rotationDegrees = 0;
    /// Takes the place of `map`.
    std::optional<PhysicalSky> sky;
    /// Takes a sun out of the image and makes it a light, which casts a shadow. The total light stays the same.
    bool findsSun = true;

    /// Compares every field.
    friend bool operator==(const Environment&, const Environment&) = default;
};

/// What shows where nothing is drawn.
struct Background {
    /// A plain colour, nothing, or the environment.
    enum class Kind { Color, Transparent, Sky };

    Kind kind = Kind::Color; ///< `color` counts only for `Color`.
    /// Linear. It is shown as it is, whatever the exposure and tone mapping.
    glm::vec3 color{0.075f, 0.085f, 0.105f};
    /// How bright the `Sky` is shown. Unset is the environment's `intensity`. It changes no light.
    std::optional<float> intensity;
    /// Blurs the `Sky`, from 0 to 1, as a surface of that roughness would.
    float blur = 0;

    /// A plain colour.
    [[nodiscard]] static Background solid(const glm::vec3& linear) { return {Kind::Color, linear}; }
    /// Alpha 0.
    [[nodiscard]] static Background transparent() { return {Kind::Transparent}; }
    /// The environment.
    [[nodiscard]] static Background sky() { return {Kind::Sky}; }

    /// Compares every field.
    friend bool operator==(const Background&, const Background&) = default;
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

/// Shadows of the lights that have `castShadow`.
struct ShadowSettings {
    bool enabled = true; ///< Off, no light casts any.
    /// Texels along a side of each cascade of a directional light, rounded down to a power of two. A spot light gets
    /// half of that, and each face of a point light a quarter.
    int resolution = 2048;
    /// How far from the camera, in metres, directional shadows reach. 0 is as far as anything is in view.
    double distance = 0;
    /// The most point and spot lights that cast shadows in one frame. Those that are brightest at the camera win.
    int maxLocalLights = 8;
    /// Unset follows the quality. `Traced` needs none of the three settings above.
    std::optional<ShadowMethod> method;

    /// Compares every field.
    friend bool operator==(const ShadowSettings&, const ShadowSettings&) = default;
};

/// Darkens the environment's light in creases and corners. Traced indirect light has that in it, and ignores this.
struct AmbientOcclusion {
    /// 0 turns it off, and 1 is natural.
    float strength = 0;
    /// In metres. 0 follows the size of the picture, which suits a model of any size.
    float radius = 0;
};

/// Haze that grows with distance.
struct Fog {
    /// The share of light that is lost in each metre. 0 turns it off.
    float density = 0;
    glm::vec3 color{0.6f, 0.7f, 0.8f}; ///< Linear.
    /// The rise in metres over which the density falls to 37%. Such fog also veils the sky, most at the horizon. With
    /// 0 it is the same at all heights, and leaves the background alone.
    float height = 0;
    double baseLevel = 0; ///< The Y at which it has its `density`.

    /// Compares every field.
    friend bool operator==(const Fog&, const Fog&) = default;
};

/// Sets the exposure from the picture's light, as an eye does. `RenderSettings::exposure` multiplies the result.
struct AutoExposure {
    bool enabled = false;    ///< Off by default.
    float least = 1.f / 256; ///< The lowest factor that it may choose.
    float most = 256;        ///< The highest.
    /// How long, by `RenderSettings::time`, it takes to go most of the way after a change. A still adapts at once.
    float seconds = 0.5f;
};

/// Cuts away everything on the side of `point` that `normal` points to.
struct SectionPlane {
    glm::dvec3 point{0};       ///< Any point on the plane.
    glm::vec3 normal{0, 0, 1}; ///< Of any length.

    /// Compares every field.
    friend bool operator==(const SectionPlane&, const SectionPlane&) = default;
};

/// The faces that close solids where a section plane cuts them. A mesh that is not closed gets none.
struct SectionCaps {
    /// The part's own material, the same with lines across it, or no caps at all.
    enum class Fill { Color, Hatched, None };

    Fill fill = Fill::Color; ///< Parts that touch are hatched in different directions.
    /// About how many pixels lie between the lines of `Hatched`, from 2 to 1024.
    int hatchSpacing = 10;
    float outlineWidth = 1.25f;    ///< Of the line around each cap, in pixels. 0 turns it off.
    glm::vec3 outlineColor{0.01f}; ///< Linear.

    /// Compares every field.
    friend bool operator==(const SectionCaps&, const SectionCaps&) = default;
};

/// When `renderImage` and `capture` draw a picture in tiles, and which pictures they refuse.
struct Tiling {
    /// The most bytes that drawing may take, besides the scene and the result. At least 256 MB.
    std::uint64_t memory = std::uint64_t{512} << 20;
    /// The most pixels along a side of a tile, without its margins. 0 leaves it to `memory` and the device.
    int tileSize = 0;
    /// A picture whose outputs would take more bytes than this is refused before anything is drawn.
    std::uint64_t largestResult = std::uint64_t{8} << 30;
};

/// The line around outlined instances.
struct OutlineSettings {
    glm::vec3 color{1, 0.35f, 0.02f}; ///< Linear, from 0 to 1. For those that have no `outlineColor`.
    float width = 3;                  ///< In pixels, up to 100.
};

/// Lines along creases, borders and silhouettes, and where section planes cut, as a CAD viewer draws them.
struct EdgeSettings {
    bool enabled = false;    ///< Off by default.
    glm::vec3 color{0.005f}; ///< Linear. It is shown as it is, whatever the exposure and tone mapping.
    float width = 1.5f;      ///< In pixels, up to 100.
    /// Faces that meet at more than this angle get a line. 180 leaves only borders and silhouettes.
    float creaseDegrees = 30;
    bool silhouettes = true; ///< Whether curved surfaces get a line where they turn away from the camera.
    /// Of lines that something solid hides. 0 leaves them out, and 0.3 dims them.
    float hiddenOpacity = 0;
};

/// The world's X, Y and Z axes in a corner of the picture. They turn with the camera.
struct AxisGizmo {
    /// Of the picture.
    enum class Corner { BottomLeft, BottomRight, TopLeft, TopRight };

    bool enabled = false;               ///< Off by default.
    Corner corner = Corner::BottomLeft; ///< Where it is.
    float size = 110;                   ///< The side of the square that it fills, in pixels.
};

/// How meshes of points are drawn.
struct PointCloudSettings {
    /// Multiplies how far apart the drawn points of a dense cloud may lie. 1 leaves no holes, 2 draws about a quarter
    /// as many, and 0 draws every point.
    float spacing = 1;
    /// Eye-dome lighting shows the shape of points that light cannot, by darkening those that lie behind their
    /// neighbours in the picture. 0 turns it off, and 1 is natural.
    float eyeDome = 0;

    /// Compares every field.
    friend bool operator==(const PointCloudSettings&, const PointCloudSettings&) = default;
};

/// Your own pass over the whole picture, before bloom and tone mapping.
struct FullScreenPass {
    /// Defines `vec4 process(vec2 uv)`, which may call `sceneColor(uv)` and `sceneDepth(uv)`.
    std::shared_ptr<const Shader> shader;
    /// Values for the uniforms that it declares.
    std::map<std::string, ParameterValue> uniforms;
};

class IPass;
class Overlay;

/// Where in a frame a pass of your own runs.
enum class PassPoint {
    BeforeScene,       ///< The prepass and the lights are ready. There is no colour or depth yet.
    AfterOpaque,       ///< Solid parts and the sky are drawn. Glass will show what is drawn here.
    AfterScene,        ///< See-through parts are drawn too. The colour is still multisampled, like the depth.
    BeforeToneMapping, ///< The colour has one sample, after motion blur and the full-screen passes, and before bloom.
    AfterToneMapping,  ///< The colour is what the screen will show, with the outline, and before FXAA.
};

/// A pass of your own, and its place. Up to `AfterToneMapping` it finds the colour as premultiplied linear light.
struct CustomPass {
    PassPoint point = PassPoint::BeforeToneMapping; ///< Passes at one point run in order.
    std::shared_ptr<IPass> pass;                    ///< See sheaf/frame/pass.hpp.
};

/// The form of a frame's colour.
enum class ColorOutput {
    Srgb,   ///< 8 bits, tone-mapped.
    Linear, ///< Floats: the light times the exposure. Needs the capability `floatTargets`.
    None,   ///< Nothing is lit or shaded.
};

/// What a frame gives in its `Capture`. All but the colour are exact: never anti-aliased, blended or simplified.
struct Outputs {
    ColorOutput color = ColorOutput::Srgb; ///< Its form, or none.
    bool depth = false;                    ///< Metres along the view axis.
    bool normals = false;                  ///< In world space.
    bool ids = false;                      ///< Of the nodes.
    bool labels = false;                   ///< From `NodeStyle::label`.
    bool motion = false;                   ///< In pixels since the view's last frame.
};

/// How a picture is made. A feature that is off costs nothing.
struct RenderSettings {
    int width = 1280; ///< In pixels.
    int height = 720; ///< In pixels.
    /// Multiplies the widths of lines, points, edges and outlines: 2 on a screen of twice the usual density.
    float pixelRatio = 1;
    /// Gives `antiAliasing`, `shadows.method`, `tracing` and `refinement` the values that you leave unset.
    Quality quality = Quality::Fast;
    Environment environment;        ///< The built-in studio by default.
    Background background;          ///< Dark grey by default.
    Shading shading = Shading::Lit; ///< The others are mostly for debugging.
    /// Only the sides of triangles, whichever way those face.
    bool wireframe = false;
    ToneMapping toneMapping = ToneMapping::Neutral; ///< Applied after the exposure.
    /// Multiplies the light before tone mapping.
    float exposure = 1;
    AutoExposure autoExposure;                           ///< Off by default.
    AntiAliasing antiAliasing = AntiAliasing::ByQuality; ///< `supersampling` adds to it.
    /// Draws this many times the width and height, from 1 to 8, and averages.
    int supersampling = 1;
    ShadowSettings shadows;            ///< On by default.
    AmbientOcclusion ambientOcclusion; ///< Off by default.
    Tracing tracing;                   ///< Off at `Fast`.
    Refinement refinement;             ///< For traced light and for `AntiAliasing::Accumulated`.
    DepthOfField depthOfField;         ///< Off by default.
    /// The share of all light that spreads into a glow. 0 turns it off, and 0.05 is subtle.
    float bloom = 0;
    Fog fog; ///< Off by default.
    /// At most 8.
    std::vector<SectionPlane> sectionPlanes;
    EdgeSettings edges;                 ///< Off by default.
    SectionCaps sectionCaps;            ///< In the colour of each part, by default.
    OutlineSettings outline;            ///< For nodes that are `outlined`.
    Grid grid;                          ///< Off by default.
    std::vector<FullScreenPass> passes; ///< They run in order.
    /// In seconds, for effects that change with time.
    float time = 0;
    /// The share of the time since the last frame for which the shutter is open. 0 turns it off; film has 0.5.
    float motionBlur = 0;
    /// The error in pixels that a level of detail may have. 0 draws full detail, as `Engine::renderImage` and `capture`
    /// always do. Points go by `pointClouds` instead.
    float detailError = 0.15f;
    PointCloudSettings pointClouds; ///< Their levels of detail, and eye-dome lighting.
    /// Leaves out what is surely hidden or facing away, and never anything that can be seen.
    bool occlusionCulling = true;
    Outputs outputs; ///< Only the colour by default.
    /// Measures each pass, for `passTimes`.
    bool timePasses = false;
    std::vector<CustomPass> customPasses; ///< Each runs only if something needs what it writes.
    /// Off, a material that turns a feature on or off keeps its old look while the driver compiles in the background.
    /// Unset is off for `draw`, and for a `renderToTexture` that is repeated between such calls, and else on.
    std::optional<bool> waitForShaders;
    /// Blends each pixel's layers by their own depths. Off is faster, and sorts whole parts by their centres.
    bool blendsByPixel = true;
    /// Text, sprites, lines and rectangles on top of the finished picture. See sheaf/frame/overlay.hpp.
    std::shared_ptr<const Overlay> overlay;
    AxisGizmo axisGizmo; ///< Off by default.
    Tiling tiling;       ///< For large pictures.
};

} // namespace sheaf
