#pragma once

#include <sheaf/resource/model.hpp>

#include <array>

// What animations drive besides transforms and morph weights, as plain numbers that can be blended.
namespace sheaf {

/// As many count as the property has. A map's are its offset, rotation and scale together, since they make one matrix.
using PropertyNumbers = std::array<float, 5>;

/// Where among its property's numbers those of a channel start.
[[nodiscard]] std::uint32_t firstNumberOf(MaterialTarget target);
[[nodiscard]] bool drivesMap(MaterialTarget target);
[[nodiscard]] bool drivesLight(ChannelTarget target);

/// As they are when nothing plays.
[[nodiscard]] PropertyNumbers restNumbers(const ModelData& model, const AnimationChannel& channel);
[[nodiscard]] PropertyNumbers restNumbers(const MaterialChannel& channel);

// A cubic curve can overshoot, so these hold the numbers to what a frame accepts.
void setProperty(Light& light, ChannelTarget target, const PropertyNumbers& numbers);
void setProperty(Lens& lens, ChannelTarget target, const PropertyNumbers& numbers);
/// Sets in `material` what `channel` names in its own.
void setProperty(Material& material, const MaterialChannel& channel, const PropertyNumbers& numbers);

} // namespace sheaf
