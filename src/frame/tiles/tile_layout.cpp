#include "frame/tiles/tile_layout.hpp"

#include "frame/game_effects/effect_facts.hpp"
#include "frame/passes/overview.hpp"
#include "frame/planning/frame_inputs.hpp"
#include "frame/planning/sample_counts.hpp"

#include <cmath>

namespace sheaf {
namespace {

/// Tiles start at multiples of this, so that patterns of a few pixels run on across them.
constexpr int tileAlignment = 4;
constexpr double megabyte = 1 << 20;

int alignedUp(int pixels) {
    return (pixels + tileAlignment - 1) / tileAlignment * tileAlignment;
}

/// What of a picture's settings and scene decides its memory and its margins.
struct TileNeeds {
    TileNeeds(const MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings)
        : choices(QualityChoices::of(settings)), hasColor(settings.outputs.color != ColorOutput::None),
          hasGlass(manager.hasParts(Queue::Transmissive)), hasBlending(manager.hasParts(Queue::Blended)),
          traces(choices.tracesPaths() || choices.shadows == ShadowMethod::Traced),
          occludes(settings.ambientOcclusion.strength > 0 && !choices.indirectLight),
          refractsPicture(hasGlass && !choices.refraction),
          storesLight(needsStoredLight(manager, settings, hasAirborneEffects(frame))),
          hasFxaa(usesFxaa(manager.renderer().capabilities(), choices.antiAliasing, storesLight)) {}

    QualityChoices choices;
    bool hasColor, hasGlass, hasBlending, traces, occludes, refractsPicture, storesLight, hasFxaa;
};

/// A generous sum of the textures that passes use, and of their copies on the way back.
double bytesPerPixel(const TileNeeds& needs, const RenderSettings& settings) {
    const AntiAliasing method = needs.choices.antiAliasing;
    const int samples = method == AntiAliasing::Msaa ? 4 : 1;
    // The colour and the depth; then their copies, the prepass and a few masks.
    int drawn = needs.storesLight ? 12 * samples + 36 : 8 * samples + 20;
    if (method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated) drawn += 48;
    if (needs.occludes) drawn += 16;
    if (needs.refractsPicture) drawn += 40;
    if (needs.hasBlending) drawn += 8 * samples + 56;
    if (needs.traces) drawn += 240 + (needs.hasGlass ? 160 : 0) + (needs.hasBlending ? 80 : 0);
    drawn += 16 * static_cast<int>(settings.customPasses.size());

    const Outputs& outputs = settings.outputs;
    int read = !needs.hasColor ? 0 : outputs.color == ColorOutput::Linear ? 72 : 16;
    if (outputs.depth || outputs.ids || outputs.labels || outputs.normals || outputs.motion) read += 64;
    if (outputs.normals || outputs.motion) read += 48;
    if (outputs.motion) read += 48;
    return (needs.hasColor ? drawn * settings.supersampling * settings.supersampling : 0) + read;
}

/// What is left for pixels, after the driver's own needs and the shadow maps of one sun.
double bytesForPixels(const TileNeeds& needs, const RenderSettings& settings) {
    constexpr double forDriver = 200 * megabyte, least = 32 * megabyte;
    const bool hasMaps = needs.hasColor && settings.shadows.enabled && needs.choices.shadows != ShadowMethod::Traced;
    const double texels = hasMaps ? (needs.hasGlass ? 8 : 4) * std::pow(settings.shadows.resolution, 2) : 0;
    return std::max(static_cast<double>(settings.tiling.memory) - forDriver - sizeof(float) * texels, least);
}

/// How far the passes look aside, one after another, in drawn pixels. `side` is about that of a tile.
double reachOfPasses(const TileNeeds& needs, const View& view, const RenderSettings& settings, double side,
                     int halvings) {
    // Lines, points, outlines, and passes that users write.
    const double scale = double{settings.pixelRatio} * settings.supersampling;
    double reach = std::max(16 + std::max(settings.outline.width, 0.f), 24.f) * scale;
    if (!needs.hasColor) return reach;

    if (needs.hasFxaa) reach += 22;
    if (needs.choices.tracesPaths()) reach += 32;
    // These two take from the overview what the margin lacks, so it only decides how much of them is sharp.
    if (needs.occludes || needs.refractsPicture) reach += side / 16;
    if (settings.bloom > 0) reach += 4 << std::min(halvings, mostBloomLevelsInTile);
    const int height = settings.height * settings.supersampling;
    if (settings.motionBlur > 0) reach += 2 * longestSmear(height);
    if (const DepthOfField& lens = settings.depthOfField; lens.aperture > 0) {
        const Window window = view.windowFor(static_cast<double>(settings.width) / settings.height);
        const double blurAtInfinity = lens.aperture / lens.focusDistance * height / (window.high.y - window.low.y);
        // A step smooths only the gap to the next point of the lens.
        reach += blurAtInfinity / 4;
    }
    return reach;
}

} // namespace

TileLayout::TileLayout(const MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings)
    : size_(settings.width, settings.height), drawnSize_(size_), keptSize_(size_) {
    const TileNeeds needs(manager, frame, settings);
    const int factor = settings.supersampling;
    const int longestOnDevice = manager.renderer().capabilities().maxTextureSize / factor;
    const int mostKept = settings.tiling.tileSize > 0 ? settings.tiling.tileSize : INT32_MAX;
    const double pixels = bytesForPixels(needs, settings) / bytesPerPixel(needs, settings);
    const int longerSide = std::max(size_.x, size_.y);
    if (static_cast<double>(size_.x) * size_.y <= pixels && longerSide <= std::min(longestOnDevice, mostKept)) return;

    // Glass keeps a tile and the overview side by side in one texture, with some room to spare.
    const double longest = longestOnDevice / (needs.refractsPicture ? 3.0 : 1.0);
    const double side = std::min(std::sqrt(pixels), longest);
    int halvings = 1;
    while (halved(glm::ivec2(longerSide * factor), halvings).x > side * factor) ++halvings;
    const bool looksFar = needs.occludes || needs.refractsPicture || settings.bloom > 0 || metersExposure(settings);
    if (needs.hasColor && looksFar) overviewHalvings_ = halvings;

    const double reach =
        reachOfPasses(needs, frame.view, settings, std::min<double>(side, mostKept) * factor, halvings);
    margin_ = alignedUp(static_cast<int>(std::ceil(std::min(reach / factor, side / 3))));
    // A narrow picture has room for longer tiles.
    const int shorter = size_.x < size_.y ? 0 : 1;
    divide(shorter, static_cast<int>(side), mostKept);
    divide(1 - shorter, static_cast<int>(std::min(pixels / drawnSize_[shorter], longest)), mostKept);
}

void TileLayout::divide(int axis, int mostDrawn, int mostKept) {
    const int length = size_[axis];
    if (length <= std::min(mostDrawn, mostKept)) return;
    const int room = std::min(mostDrawn - 2 * margin_ - tileAlignment, mostKept);
    const int longest = std::max(room / tileAlignment, 1) * tileAlignment;
    const int count = (length + longest - 1) / longest;
    keptSize_[axis] = alignedUp((length + count - 1) / count);
    counts_[axis] = (length + keptSize_[axis] - 1) / keptSize_[axis];
    // Each of two tiles has only one margin. The odd pixels let the last tile end with the picture, and start aligned.
    const int margins = std::min(counts_[axis] - 1, 2) * margin_;
    drawnSize_[axis] = std::min(keptSize_[axis] + margins + length % tileAlignment, length);
}

TileLayout::Tile TileLayout::tile(std::int64_t index) const {
    const glm::ivec2 from = glm::ivec2(index % counts_.x, index / counts_.x) * keptSize_;
    return {glm::clamp(from - margin_, glm::ivec2(0), size_ - drawnSize_), from, glm::min(from + keptSize_, size_)};
}

} // namespace sheaf
