#pragma once

#include <sheaf/export.hpp>

#include <functional>
#include <optional>

// The settings that a level of quality stands for.
namespace sheaf {

/// How much time a picture may take.
enum class Quality {
    Fast, ///< For software frames and data sets. The environment's light reaches everywhere, and none bounces.
    High, ///< For moving pictures on a GPU: blocked, bounced and reflected light, soft shadows, and stable edges.
    Best, ///< For stills: all that, traced shadows and glass, and depth of field, refined until no grain is left.
};

/// How edges are smoothed.
enum class AntiAliasing {
    Msaa,        ///< By four coverage samples a pixel.
    Fxaa,        ///< By a filter over the finished picture.
    None,        ///< Not at all.
    Temporal,    ///< Each frame samples another point of the pixel, and is blended with those before.
    Accumulated, ///< By averaging many such frames, which starts again when anything changes.
    ByQuality,   ///< `Msaa`, `Temporal` and `Accumulated` for the three levels.
};

/// How shadows are found.
enum class ShadowMethod {
    Maps,     ///< From shadow maps, with a narrow edge of one width.
    SoftMaps, ///< The same, but the edge widens with the light's size and the distance from the caster.
    Traced,   ///< By rays, for any number of lights.
};

/// The light that is found by following rays through the scene. What is unset follows the quality.
struct Tracing {
    /// The environment is blocked, and light bounces off surfaces and comes from glowing ones. On from `High`.
    std::optional<bool> indirectLight;
    /// Surfaces reflect the scene, and not only the environment. On from `High`.
    std::optional<bool> reflections;
    /// Glass shows what rays find behind it, other glass too. On at `Best`.
    std::optional<bool> refraction;
    /// The most surfaces that a path may meet after the one that is seen, up to 32. 6 at `High` and 8 at `Best`.
    std::optional<int> bounces;
    /// The budget of a moving picture. With more pixels than this, each takes its turn.
    int pathsPerFrame = 500'000;
};

/// How far a picture is refined while nothing changes.
struct Refinement {
    /// The paths of light for each pixel. Unset is 32.
    std::optional<int> samples;
    /// Ends the refinement of one call after about this long. 0 is no limit, and gives the same picture every time.
    double seconds = 0;
    /// On, one call does all of it. Off, each frame adds a little. Unset is on for `renderImage` and `capture`, for
    /// the first frame after `settle`, and at `Best` for every call but `draw`.
    std::optional<bool> finishes;
    /// Hears the share that is done, from 0 to 1, on the calling thread. Returning false ends the call with the
    /// picture as far as it has got.
    std::function<bool(float)> onProgress;
};

/// The blur of a lens that has a size. It needs `AntiAliasing::Accumulated` and a perspective camera.
struct DepthOfField {
    /// The lens's diameter in metres: 0.025 for 50 mm at f/2. 0 turns it off.
    float aperture = 0;
    /// In metres along the view axis. It must be set with `aperture`.
    double focusDistance = 0;

    /// Compares every field.
    friend bool operator==(const DepthOfField&, const DepthOfField&) = default;
};

struct RenderSettings;

/// What settings come to, once their quality has filled in those that are unset.
struct SHEAF_API QualityChoices {
    /// Nothing is traced where nothing is lit.
    [[nodiscard]] static QualityChoices of(const RenderSettings& settings);

    AntiAliasing antiAliasing = AntiAliasing::Msaa; ///< Never `ByQuality`.
    ShadowMethod shadows = ShadowMethod::Maps;      ///< As in `ShadowSettings`.
    bool indirectLight = false;                     ///< As in `Tracing`.
    bool reflections = false;                       ///< As in `Tracing`.
    bool refraction = false;                        ///< As in `Tracing`.
    int bounces = 0;                                ///< As in `Tracing`.
    int samples = 0;                                ///< As in `Refinement`.

    /// Whether any light but that of lamps and suns is traced.
    [[nodiscard]] bool tracesPaths() const { return indirectLight || reflections || refraction; }
    /// Compares every field.
    friend bool operator==(const QualityChoices&, const QualityChoices&) = default;
};

} // namespace sheaf
