#pragma once

#include "frame/tiles/tile_layout.hpp"

#include <sheaf/frame/capture.hpp>

namespace sheaf {

/// The outputs of a picture, put together from its tiles.
class Mosaic {
public:
    /// What those of `settings` take.
    [[nodiscard]] static std::uint64_t bytesFor(const RenderSettings& settings);

    /// It takes all its memory at once, or throws an `Error`.
    explicit Mosaic(const RenderSettings& settings);

    void add(const Capture& drawn, const TileLayout::Tile& tile);
    [[nodiscard]] Capture take();

private:
    Capture whole_;
    ImageFormat format_;
    /// Null without colour.
    std::shared_ptr<std::byte[]> pixels_;
};

} // namespace sheaf
