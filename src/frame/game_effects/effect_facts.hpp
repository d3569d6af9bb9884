#pragma once

#include <sheaf/frame/pass.hpp>
#include <sheaf/resource/lighting.hpp>

// What a frame must know of its particles, decals and ribbons.
namespace sheaf {

/// Depths with one sample, which a frame has if it `hasAirborneEffects`.
struct EffectTexture {
    static constexpr TextureName solidDepth{"sheafSolidDepth"};
    /// Of the nearest pane, which is any glass or blended surface.
    static constexpr TextureName paneDepth{"sheafPaneDepth"};
};

/// Particles and trails are drawn in two halves, so that a windscreen tints the smoke behind it and not that in front.
/// Each pixel's nearest pane divides them. With no pane, all is in front.
enum class PaneSide { Behind, InFront };

[[nodiscard]] inline bool seesPanes(const FrameFacts& facts) {
    return facts.visible.hasAny(Queue::Transmissive, Queue::Blended);
}

/// Whether any of a drawable's box may be inside `view`.
[[nodiscard]] bool mayBeSeen(const PlacedDrawable& placed, const Viewpoint& view);

/// Whether something with this lighting needs the frame's lights.
[[nodiscard]] inline bool takesLight(Lighting lighting, const RenderSettings& settings) {
    return lighting == Lighting::Lit && settings.shading == Shading::Lit;
}

/// Whether the frame has particles or trails, whose light must add up before it is tone-mapped.
[[nodiscard]] bool hasAirborneEffects(const Frame& frame);

} // namespace sheaf
