#pragma once

#include "batch/programs/map_reading.hpp"
#include "batch/programs/material_traits.hpp"

#include <compare>
#include <string>
#include <vector>

namespace sheaf {

/// Everything about a material that its shader code depends on. Materials with equal layouts share programs.
struct MaterialLayout {
    /// How one of the effect's maps is read.
    struct Map {
        bool present = false;
        bool transformed = false;
        int uvSet = 0;
        /// Known once the image has its copy on the device.
        MapReading reading;

        friend auto operator<=>(const Map&, const Map&) = default;
    };

    /// Keeps at most `maxMaps` maps: the first in the effect's list.
    MaterialLayout(const Material& material, std::size_t maxMaps);

    /// Whether the two differ at most in which features their parameters turn on. Each one's programs can then draw
    /// with the other's entries and maps.
    [[nodiscard]] bool sharesBindingsWith(const MaterialLayout& other) const;
    /// The material's entries for the material table. `layers` says, by slot, where in its page each map lies.
    [[nodiscard]] std::vector<glm::vec4> pack(const Material& material, std::span<const int> layers) const;
    /// GLSL that declares `material`, `loadMaterial` to fill it from those entries, and a function for each map.
    [[nodiscard]] std::string declarations(const Effect& effect) const;

    friend auto operator<=>(const MaterialLayout&, const MaterialLayout&) = default;

    /// From the technique, the alpha mode and the sidedness, and then from the parameters that turn features on.
    std::vector<std::string> macros;
    /// Where those of the parameters start.
    std::size_t firstFeature = 0;
    std::vector<Map> maps;
    MaterialTraits traits;
};

/// The sampler uniform behind a surface effect's map.
[[nodiscard]] std::string samplerName(const EffectMap& map);

} // namespace sheaf
