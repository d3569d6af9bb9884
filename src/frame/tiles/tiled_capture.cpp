#include "frame/tiles/tiled_capture.hpp"

#include "core/at_end.hpp"
#include "core/text.hpp"
#include "frame/passes/overview.hpp"
#include "frame/tiles/mosaic.hpp"

namespace sheaf {
namespace {

/// The same camera, for some pixels of its picture.
View narrowedTo(View view, const RenderSettings& settings, const glm::ivec2& corner, const glm::ivec2& size) {
    const glm::dvec2 wholeSize(settings.width, settings.height);
    const Window whole = view.windowFor(wholeSize.x / wholeSize.y);
    const glm::dvec2 pixel = (whole.high - whole.low) / wholeSize;
    view.window = {whole.low + pixel * glm::dvec2(corner), whole.low + pixel * glm::dvec2(corner + size)};
    return view;
}

void drawOverview(int halvings, Frame frame, RenderSettings settings, const TileDrawer& draw) {
    const glm::ivec2 wholeSize(settings.width, settings.height);
    const glm::ivec2 size = halved(wholeSize * settings.supersampling, halvings);
    frame.view = narrowedTo(frame.view, settings, {0, 0}, wholeSize);
    settings.pixelRatio *= static_cast<float>(size.y) / static_cast<float>(settings.height);
    settings.width = size.x;
    settings.height = size.y;
    settings.supersampling = 1;
    settings.outputs = {.color = settings.outputs.color};
    // All that is taken from it is blurred, which hides its grain.
    constexpr int mostSamples = 16;
    settings.refinement.samples = std::min(QualityChoices::of(settings).samples, mostSamples);
    draw(frame, settings, {.overview = WholePicture::Overview::IsDrawnNow});
}

/// Makes the frames of one picture share its time, and report its progress as one.
class SharedRefinement {
public:
    SharedRefinement(const Refinement& whole, std::int64_t frames) : whole_(whole), frames_(frames) {}

    /// For the next frame. It must not outlast this.
    [[nodiscard]] Refinement next() {
        Refinement part = whole_;
        part.finishes = true;
        part.seconds /= static_cast<double>(frames_);
        if (!whole_.onProgress) return part;
        part.onProgress = [this, before = static_cast<double>(started_++)](float share) {
            const auto done = static_cast<float>((before + share) / static_cast<double>(frames_));
            // Once it is stopped, the tiles that are left get one step each.
            goesOn_ = goesOn_ && whole_.onProgress(done);
            return goesOn_;
        };
        return part;
    }

private:
    const Refinement& whole_;
    std::int64_t frames_, started_ = 0;
    bool goesOn_ = true;
};

} // namespace

void validateSizeOfTiled(const RenderSettings& settings) {
    const Tiling& tiling = settings.tiling;
    if (tiling.memory < std::uint64_t{256} << 20)
        fail(ErrorCode::InvalidArgument, "tiling.memory counts bytes, and must be at least 256 MB");
    if (tiling.tileSize != 0 && tiling.tileSize < 16)
        fail(ErrorCode::InvalidArgument, "tiling.tileSize must be at least 16 pixels, or 0 for no limit");

    // Beyond this, floats no longer place a vertex within its pixel.
    constexpr int longestSide = 1 << 20;
    if (std::max(settings.width, settings.height) > longestSide / settings.supersampling)
        fail(ErrorCode::LimitExceeded, "a picture of ", settings.width, 'x', settings.height,
             " is too large: a side can have ", longestSide / settings.supersampling, " pixels");
    if (const std::uint64_t bytes = Mosaic::bytesFor(settings); bytes > tiling.largestResult)
        fail(ErrorCode::LimitExceeded, "a picture of ", settings.width, 'x', settings.height,
             " is too large: it takes ", bytes >> 20, " MB, and tiling.largestResult allows ",
             tiling.largestResult >> 20, " MB");
}

Capture captureInTiles(const TileLayout& layout, const Frame& frame, const RenderSettings& settings, ViewState& view,
                       const TileDrawer& draw) {
    Mosaic mosaic(settings);
    // No frame may take what another tile, or another picture, has left for the same pixels.
    const auto forgetFrame = [&] {
        view.storage->history.clear();
        view.storage->result = {};
    };
    forgetFrame();
    const AtEnd end(forgetFrame);

    const bool hasOverview = layout.overviewHalvings() > 0;
    SharedRefinement refinement(settings.refinement, layout.count() + (hasOverview ? 1 : 0));
    RenderSettings ofTile = settings;
    if (hasOverview) {
        ofTile.refinement = refinement.next();
        drawOverview(layout.overviewHalvings(), frame, ofTile, draw);
        forgetFrame();
        view.storage->textures = {};
    }

    const glm::ivec2 size = layout.drawnSize();
    ofTile.width = size.x;
    ofTile.height = size.y;
    const WholePicture whole{.margin = layout.margin() * settings.supersampling,
                             .overview = hasOverview ? WholePicture::Overview::WasDrawn : WholePicture::Overview::None,
                             .overviewHalvings = layout.overviewHalvings()};
    const std::optional<View> before = frame.previousView ? frame.previousView : view.motion.camera;
    for (std::int64_t index = 0; index < layout.count(); ++index) {
        const TileLayout::Tile tile = layout.tile(index);
        Frame part = frame;
        part.view = narrowedTo(frame.view, settings, tile.corner, size);
        if (before) part.previousView = narrowedTo(*before, settings, tile.corner, size);
        part.tile = {{settings.width, settings.height}, {tile.corner.x, settings.height - tile.corner.y - size.y}};
        ofTile.refinement = refinement.next();
        draw(part, ofTile, whole);

        const auto [result, renderer] = view.lastFrame();
        mosaic.add(result.startRead(renderer).get(), tile);
        forgetFrame();
    }
    return mosaic.take();
}

} // namespace sheaf
