#pragma once

#include "frame/lighting/light_grid.hpp"
#include "frame/lighting/shadow_views.hpp"

namespace sheaf {

/// Chooses the lights that get shadows, shares the atlas out among them, and draws it.
class ShadowMaps {
public:
    /// Every one of `suns` gets cascades. Of `locals`, the brightest that cast shadows get their `firstShadowView` set.
    /// Fills the shadows' part of `uniforms`, and returns the atlas.
    SampledTexture draw(PassContext& context, std::span<const PlacedLight> suns, std::span<LocalLight> locals,
                        LightUniforms& uniforms);

    [[nodiscard]] const ShadowAtlas& atlas() const { return atlas_; }

private:
    void chooseLocals(const FrameFacts& context, std::span<LocalLight> locals);
    [[nodiscard]] int sunTileSize(const FrameFacts& context, std::size_t suns) const;
    void addSun(const FrameFacts& context, const PlacedLight& sun, std::size_t number, int size,
                LightUniforms& uniforms);

    ShadowAtlas atlas_;
    std::vector<LocalLight*> chosen_;
};

} // namespace sheaf
