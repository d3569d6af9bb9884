#pragma once

#include "frame/tiles/tile_layout.hpp"
#include "frame/views/view_state.hpp"

namespace sheaf {

/// Draws one frame of a picture in tiles into the view. Of `WholePicture`, it is told the margin and the overview.
using TileDrawer = std::function<void(const Frame&, const RenderSettings&, const WholePicture&)>;

/// Throws unless the picture can be drawn and held, in tiles if need be. Its other settings must be valid.
void validateSizeOfTiled(const RenderSettings& settings);

/// Draws any overview and then the tiles, and puts them together. The view must have its storage, and is left
/// with no picture.
[[nodiscard]] Capture captureInTiles(const TileLayout& layout, const Frame& frame, const RenderSettings& settings,
                                     ViewState& view, const TileDrawer& draw);

} // namespace sheaf
