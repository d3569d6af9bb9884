#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// How much of the sky the casters hide from the shadow catchers under them, as a picture from above. It is drawn again
/// only when a caster or a catcher has changed.
class GroundShadow {
public:
    /// Gives the rest of the pass the uniforms of sheaf/lighting/caught_shadows.glsl.
    void provide(PassContext& context);

private:
    /// Fits `fromAbove_` around the casters.
    void fit(const Frustum& camera);
    void draw(PassContext& context);

    DrawList casters_, catchers_;
    Frustum fromAbove_;
    Owned<TextureId> owner_;
    PassTexture texture_;
    /// What the texture shows: the fingerprints of the casters and of the catchers, and how they were cut.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> drawn_;
    std::vector<SectionPlane> sectionPlanes_;
};

} // namespace sheaf
