#pragma once

#include "frame/lighting/light_list.hpp"
#include "frame/lighting/shadow_views.hpp"

namespace sheaf {

/// Chooses the lights that get shadows, shares the atlas out among them, and draws it.
class ShadowMaps {
public:
    /// Each of the shadowed suns gets cascades. Of the local lights, the brightest that cast shadows get their
    /// `firstShadowView` set. Fills the shadows' part of `uniforms`.
    void draw(PassContext& context, LightList& lights, LightUniforms& uniforms);

    [[nodiscard]] const ShadowAtlas& atlas() const { return atlas_; }

private:
    void chooseLocals(const FrameFacts& context, std::span<LocalLight> locals);
    [[nodiscard]] int sunTileSize(const FrameFacts& context, std::size_t suns) const;

    ShadowAtlas atlas_;
    std::vector<LocalLight*> chosen_;
};

} // namespace sheaf
