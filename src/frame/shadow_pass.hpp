#pragma once

#include "frame/light_grid.hpp"
#include "frame/shadow_views.hpp"

namespace sheaf {

/// Chooses the lights that get shadows, shares the atlas out among them, and draws it.
class ShadowPass {
public:
    static constexpr std::size_t maxSuns = 4;

    /// Every one of `suns` gets cascades. Of `locals`, the brightest that cast shadows get their `firstShadowView` set.
    void draw(const FrameContext& context, std::span<const PlacedLight> suns, std::span<LocalLight> locals);

    [[nodiscard]] const ShadowAtlas& atlas() const { return atlas_; }

private:
    void chooseLocals(const FrameContext& context, std::span<LocalLight> locals);
    [[nodiscard]] int sunTileSize(const FrameContext& context, std::size_t suns) const;
    void addSun(const FrameContext& context, const PlacedLight& sun, int size);

    ShadowAtlas atlas_;
    std::vector<LocalLight*> chosen_;
    // The uniforms of `sunShadow`.
    std::vector<glm::mat3> orientations_;
    std::vector<glm::vec4> scales_;
    std::vector<glm::vec3> offsets_, tiles_;
};

} // namespace sheaf
