#pragma once

#include "frame/shadow_pass.hpp"

namespace sheaf {

/// Gets a frame's lights ready for sheaf/lighting/lights.glsl, shadows included.
class Lighting {
public:
    explicit Lighting(IRenderer& renderer) : grid_(renderer) {}

    /// Adds the macros that the lights need. They depend on the lights given and not on those in view, so that moving
    /// the camera compiles nothing.
    void prepare(const FrameContext& context, Defines& defines);

private:
    LightGrid grid_;
    std::optional<ShadowPass> shadows_;
    std::vector<PlacedLight> suns_;
    std::vector<LocalLight> locals_;
    std::vector<glm::vec3> sunDirections_, sunColors_;
};

} // namespace sheaf
