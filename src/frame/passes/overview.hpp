#pragma once

#include <sheaf/frame/pass.hpp>

// For passes that reach further than a tile's margin, and for the layout of tiles that must know how far they do.
namespace sheaf {

/// The wider blurs of bloom come from the overview.
constexpr int mostBloomLevelsInTile = 5;

/// How many pixels motion blur reaches to each side, in a picture of that height.
[[nodiscard]] inline int longestSmear(int height) {
    return std::clamp(height / 16, 16, 96);
}

/// Rounding up each time.
[[nodiscard]] inline glm::ivec2 halved(const glm::ivec2& size, int times) {
    return (size + (1 << times) - 1) >> times;
}

/// In the overview, keeps a copy of one texture of the pass for its tiles. It does nothing in any other frame.
void keepForTiles(PassContext& context, const PassTexture& texture);
/// In a tile, that copy. None in any other frame.
[[nodiscard]] std::optional<PassTexture> keptFromOverview(const PassContext& context);

} // namespace sheaf
