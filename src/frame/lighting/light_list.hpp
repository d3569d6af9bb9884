#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// A directional light.
struct SunLight {
    PlacedLight placed;
    /// Its index among the frame's lights.
    std::size_t number = 0;
};

/// A point, spot or rectangle that may reach into the view.
struct LocalLight {
    PlacedLight placed;
    /// Its index among the frame's lights.
    std::size_t number = 0;
    /// The distance at which it has faded to nothing. That of a rectangle counts from its nearest point.
    double range = 0;
    /// The same from its position.
    double reach = 0;
    std::size_t firstShadowView = 0, shadowViewCount = 0;
};

/// A frame's lights, sorted by how shaders get at them.
struct LightList {
    void sort(const FrameFacts& facts, std::span<const PlacedLight> lights);

    /// Those with shadow maps come first.
    std::vector<SunLight> suns;
    std::size_t shadowedSuns = 0;
    std::vector<LocalLight> locals;

    /// These count the lights that are out of view too, so that moving the camera compiles nothing.
    struct Kinds {
        bool locals = false, localShadows = false;
        bool rectangles = false, rectangleShadows = false;
        /// Rectangles, and round lights that are large enough to widen a highlight.
        bool sized = false;
    } has;
};

/// Of a directional light.
[[nodiscard]] float sineOfRadius(const Light& sun);

} // namespace sheaf
