#pragma once

#include "batch/storage/table_texture.hpp"
#include "frame/game_effects/effect_facts.hpp"
#include "frame/game_effects/image_atlas.hpp"
#include "frame/game_effects/particle_order.hpp"

namespace sheaf {

/// Calls `visit(system, placed)` for each system that may be in view.
template <class Visit>
void forEachSeenSystem(const FrameFacts& facts, const Visit& visit) {
    const Viewpoint view = facts.camera.viewpoint(facts.camera.position);
    facts.forEachDrawable<ParticleSystem>([&](const ParticleSystem& system, const PlacedDrawable& placed) {
        if (mayBeSeen(placed, view)) visit(system, placed);
    });
}

/// Sends the particles that a view sees to the device, in order, as sheaf/game_effects/particle.vert reads them.
class ParticleStream {
public:
    /// It holds until the next `send`.
    struct Sent {
        std::uint32_t count = 0;
        GeometryId geometry;
        BufferId particles;
        SampledTexture systems, atlas;
        /// Whether any of them is additive.
        bool addsLight = false;
    };

    explicit ParticleStream(IRenderer& renderer);

    /// It may begin on another target.
    [[nodiscard]] Sent send(PassContext& context);

private:
    /// Fills the order and the table of systems.
    void gather(const PassContext& context);

    bool addsLight_ = false;
    ImageAtlas atlas_;
    ParticleOrder order_;
    TableTexture systems_;
    Owned<BufferId> particles_;
    Owned<GeometryId> geometry_;
};

} // namespace sheaf
