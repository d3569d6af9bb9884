#pragma once

#include "frame/environment/prepared_environment.hpp"

#include <sheaf/frame/pass.hpp>

// A device keeps the environments that its frames have used lately, each for as long as its image lasts.
namespace sheaf {

/// That of the frame's settings.
[[nodiscard]] PreparedEnvironment& environmentOf(const PassContext& context);

/// False where it is sure without a look at the image that there is no sun.
[[nodiscard]] bool mayHaveSun(const Environment& settings);

/// The frame's lights, followed by the environment's sun if it has one. They last for the frame.
[[nodiscard]] std::span<const PlacedLight> lightsOf(const PassContext& context);

} // namespace sheaf
