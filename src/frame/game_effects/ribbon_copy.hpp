#pragma once

#include "batch/storage/table_texture.hpp"

#include <sheaf/resource/ribbon.hpp>

namespace sheaf {

/// A ribbon's ring of points on the device, as sheaf/game_effects/ribbon.vert reads it. A point is sent once.
class RibbonCopy {
public:
    /// A position is stored as a whole number of cells of this many metres, and the way from there. Floats hold both.
    static constexpr double cellSize = 256;
    [[nodiscard]] static glm::dvec3 cellOf(const glm::dvec3& position) { return glm::round(position / cellSize); }

    RibbonCopy(IRenderer& renderer, const Ribbon& ribbon);

    /// Sends the points that it does not have yet.
    SampledTexture update(const Ribbon& ribbon);

private:
    TableTexture table_;
    /// The number of the first point that has not been sent.
    std::uint64_t sentEnd_ = 0;
};

} // namespace sheaf
