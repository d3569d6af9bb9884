#pragma once

#include "frame/environment/environment_map.hpp"

#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

/// For each of a set of normals, a row of directions that lie as densely as the environment's light on such a surface.
/// The share of them that is open is the share of the light that arrives, with no weights to carry.
class SkyDirections {
public:
    /// `revision` says whether it is another map than the last.
    void follow(const EnvironmentMap& map, std::uint64_t revision);

    /// Row by row, each packed by `packDirection`.
    [[nodiscard]] std::span<const std::uint32_t> entries() const { return entries_; }
    /// Four entries to a texel.
    [[nodiscard]] SampledTexture upload(IRenderer& renderer);
    /// Of the map, over all directions.
    [[nodiscard]] float meanLuminance() const { return meanLuminance_; }

private:
    std::uint64_t revision_ = 0, uploadedRevision_ = 0;
    std::vector<std::uint32_t> entries_;
    float meanLuminance_ = 0;
    Owned<TextureId> texture_;
};

} // namespace sheaf
